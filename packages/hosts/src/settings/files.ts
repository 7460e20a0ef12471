const HOOK_FILE =
  /(^|[\\/])(\.claude[\\/]settings(\.local)?\.json|\.codex[\\/](hooks\.json|config\.toml)|\.gemini[\\/]settings\.json|\.cursor[\\/]hooks\.json|\.(github|copilot)[\\/]hooks[\\/][^\\/]+\.json)$/i;

/** Whether some host takes hooks from this file, or can have them switched off in it. */
export function isHookFile(path: string): boolean {
  return HOOK_FILE.test(path);
}
