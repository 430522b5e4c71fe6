export * from "@omo/permissions/rule-lists";
