const MAX_ATTEMPTS = 50;

/**
 * The JSON object in a model's answer, which may stand alone, in a fence or amid prose. Of several, the last that has
 * `key` counts, since a model may think aloud first.
 */
export function jsonInAnswer(text: string, key: string): { value: Record<string, unknown> } | { fault: string } {
  let [found, isCutOff]: [Record<string, unknown> | undefined, boolean] = [undefined, false];
  const opening = /\{\s*"/g;
  for (let attempt = 0, match = opening.exec(text); match && attempt < MAX_ATTEMPTS; attempt++) {
    const end = endOfObject(text, match.index);
    const value = end === undefined ? undefined : parsed(text.slice(match.index, end));
    isCutOff ||= end === undefined;
    if (value && key in value) found = value;
    if (value && end !== undefined) opening.lastIndex = end;
    match = opening.exec(text);
  }
  if (found) return { value: found };
  if (text.trim() === "") return { fault: "it is empty" };
  return { fault: isCutOff ? "its JSON is cut off" : `it holds no valid JSON object with "${key}"` };
}

function endOfObject(text: string, start: number): number | undefined {
  let [depth, inString] = [0, false];
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (inString && char === "\\") at++;
    else if (char === '"') inString = !inString;
    else if (!inString && char === "{") depth++;
    else if (!inString && char === "}" && --depth === 0) return at + 1;
  }
  return undefined;
}

function parsed(json: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(json);
  } catch {
    return undefined;
  }
}
