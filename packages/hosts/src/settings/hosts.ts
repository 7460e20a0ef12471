import { claudeSettings } from "../claude/settings";
import { codexSettings } from "../codex/settings";
import { copilotSettings } from "../copilot/settings";
import { cursorSettings } from "../cursor/settings";
import type { HostId } from "../event";
import { geminiSettings } from "../gemini/settings";
import type { HostSettings } from "./entry";

export const SETTINGS: Readonly<Record<HostId, HostSettings>> = {
  claude: claudeSettings,
  codex: codexSettings,
  gemini: geminiSettings,
  cursor: cursorSettings,
  copilot: copilotSettings,
};
