export { type FileEdit, HOST_IDS, type HostEvent, type HostId, type Output, type Reply, type ToolCall } from "./event";
export { editsOfPatch } from "./payload";
export { addHooks, type Before, entriesFor, removeHooks, settingsFault } from "./settings/edit";
export { type HostSettings, homeOf, LAUNCHER, launchCommand, MARKER, type Scope, TIMEOUTS } from "./settings/entry";
export { isHookFile } from "./settings/files";
export { SETTINGS } from "./settings/hosts";
export { HOOK_POINTER, LAUNCHER_SOURCE } from "./settings/launcher";
export { activeEntries, switchesHooksOff, textOfFile } from "./settings/read";
export { readEvent, senderOf, writeReply } from "./talk";
