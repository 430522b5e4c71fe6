export * from "@omo/permissions/dialogs";
