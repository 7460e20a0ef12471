import { COMMAND_READERS } from "./commands";
import type { ConfigReader } from "./reader";
import { TOOL_READERS } from "./tools";
import { WEB_READERS } from "./web";

export const CONFIG_READERS: readonly ConfigReader[] = [...WEB_READERS, ...TOOL_READERS, ...COMMAND_READERS];
