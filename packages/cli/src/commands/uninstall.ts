import { rmSync } from "node:fs";
import { omoHome } from "@omo/core";
import type { Command } from "../command.ts";
import { takeBackSettings } from "../install/offers.ts";
import { installerOf, installPlaces, records } from "../install/record.ts";
import { COMMON_OPTIONS, otherPlatform } from "./install.ts";

export const command: Command = {
  options: COMMON_OPTIONS,
  async run(args, context): Promise<number> {
    const installer = installerOf(context);
    const left = otherPlatform(args, context);
    const { folder, record: file } = installPlaces(context);
    const record = records.read(file);
    await installer.unregister(record && installer.receipt.parse(record.receipt), context, folder);
    takeBackSettings(record?.settings ?? []);
    for (const path of [folder, file]) rmSync(path, { recursive: true, force: true });
    const kept = `Your settings and task records stay in ${omoHome(context.home)}.`;
    context.print(record ? `omo is uninstalled from ${installer.host}. ${kept}` : "There was no install to take back.");
    if (left) context.warn(left);
    return left ? 1 : 0;
  },
};
