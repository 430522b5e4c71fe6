export { localFiles } from "@omo/hashline/files";
