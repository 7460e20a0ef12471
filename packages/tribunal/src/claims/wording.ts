/** Whole words or phrases, in lower case and without accents, as `voiceOf` leaves them. */
export function anyOf(...alternatives: string[]): RegExp {
  return new RegExp(`(?<![\\w-])(?:${alternatives.join("|")})(?![\\w-])`);
}

/** The author's own words: code becomes CODE and a path PATH, so that `src/old/new.ts` says nothing. */
export function voiceOf(text: string): string {
  return text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/`[^`]*`/g, "CODE")
    .replace(/\S+/g, (word) => (/\/.*\.\w/.test(word.slice(0, 200)) ? "PATH" : word));
}

/** Nothing in such a sentence is said of this repository as it is. */
export const UNREAL = anyOf(
  "if|unless|whether|suppose|assum\\w+|imagine|would|could|might|may|maybe|perhaps|probably|likely|seems?|i think|i guess",
  "e\\.g|examples?|for instance|such as|like|typically|usually|by default|by convention|hypothetical\\w*|either",
  "says?|said|claim(?:s|ed)?|mention(?:s|ed)?|according to|told|reports|reported|asked|thought",
  "si|supon\\w+|quizas?|tal vez|podri\\w+|seria|probablemente|parece|creo que|ejemplos?|p\\. ?ej|dice|dijo|segun|menciona",
);

export const ELSEWHERE = anyOf(
  "upstream|downstream|third-party|their|theirs|consumers?|users'?|user's|remote|container|docker image|stash\\w*|worktree",
  "(?:other|another|separate|sibling|different|that) (?:\\w+ )?(?:repo\\w*|projects?|machine|services?|codebase|checkout)",
  "(?:in|on|from) (?:the|a|an|your) (?!same|current)\\S+ (?:repo|repository|project|branch)|(?:on|in) (?:branch|main|master|pr|commit)",
  "on the server|on CODE|home (?:directory|folder)|(?:temp\\w*|scratch|throwaway|fixture|sandbox)|scaffold\\w*",
  "otr[oa] (?:repo\\w*|proyecto|rama|servicio)|en la rama|en el servidor",
);

export const PROPOSED = anyOf(
  "will|\\w+'ll|i'd|we'd|should|shall|must|going to|let me|let's|plan(?:s|ned)?|propos\\w+|suggest\\w*|recommend\\w*|consider|todo",
  "next steps?|follow-ups?|later|future|options?|optional\\w*|want|needs?|once(?= \\w)|until|create|creating|add|adding|write|put|introduce|extract|move|define|implement",
  "sugiero|propongo|propuesta|recomiendo|voy a|vamos a|habria|hay que|deberia\\w*|crear\\w*|crea|anadir\\w*|anade|agrega|pendientes?|proximos pasos",
);

export const ABSENT = anyOf(
  "missing|absent|gone|lacks?|delet\\w+|remov\\w+|renam\\w+|moved|dropped|replac\\w+|revert\\w*|inlined|merged|folded|split|migrated|converted|consolidated",
  "old|former\\w*|previous\\w*|used to|legacy|obsolete|deprecated|stale|dead|broken|non-?existent|typo|wrong\\w*|instead|rather than|cleaned|originally|earlier|enoent",
  "no longer|not (?:exist|there|found|present|defined)|\\w+n't (?:exist|there|find|defined)|no such|never existed",
  "falta\\w*|elimin\\w+|borr\\w+|renombr\\w+|movi\\w*|antigu[oa]s?|viej[oa]s?|ya no|no existen?|en lugar de|en vez de|sustitu\\w+|reemplaz\\w+|quit\\w+",
);

export const NEGATED = anyOf("no|not|never|neither|nor|none|cannot|\\w+n't|without|fail(?:s|ed)|nunca|ni|ningun\\w*");
export const PAST = anyOf("was|were|had|before|estaba|habia|antes");

/** Files that a program makes or looks for need not be there now. */
export const AT_RUN_TIME = anyOf(
  "generat\\w+|creates|writes|written to|outputs?|emits?|produces|saves|stores|downloads?|looks for|expects?|ignor\\w+|gitignored|supports?|falls back|runtime|when|whenever",
  "to (?:save|store|read|load|look|skip|match|reject|accept|handle)|reads|loads|exclud\\w+|patterns?|mock\\w*|fake|dummy|inputs?|defaults?|routes?|endpoints?|urls?",
  "(?:tests?|cases?) (?:that|where|with)|genera\\w*|escribe|cuando",
);

export const MADE = anyOf(
  "(?:i|we|i've|we've)(?: have| also| just| then){0,2} (?:created|added|wrote|written|implemented|defined|updated|edited|modified|changed|fixed|reused|called)",
  "^\\W{0,4}(?:created|added|wrote|implemented|updated|edited|modified)",
  "(?:he|hemos) (?:creado|anadido|agregado|escrito|implementado|actualizado|modificado)|cree|anadi|agregue|implemente",
);

export const EXISTS = anyOf(
  "already|existing|exists?|lives?|resides?|happens in|(?:is|are|it's) (?:\\w+ )?(?:in|at|under)",
  "(?:defined|implemented|declared|located|found|handled|exported|covered|configured|documented|tested|provided) (?:in|at|by|from|under)",
  "(?:CODE|PATH)(?: \\w+)? (?:contains|defines|exports|implements|handles|covers|holds|has|calls|uses|provides|validates|returns)",
  "CODE(?: \\w+)? (?:in|de|en) (?:CODE|PATH) \\w+|see (?:CODE|PATH)|(?:repo|repository|project) (?:has|includes|provides|defines|ships)",
  "ya|existen?|existentes?|viven?|estan? en|se encuentran?|se \\w+ en (?:el (?:archivo|fichero) )?(?:CODE|PATH)|(?:definid|implementad)[oa]s? en|(?:CODE|PATH) (?:contiene|exporta|usa|gestiona|cubre)",
);

export const RUNS = anyOf("run|ran|use|with|via|ejecuta\\w*|usa|con|lanza");
export const OURS = anyOf(
  "existing|our|(?:this|the) (?:repo|repository|project|codebase)(?:'s)?|existente|nuestr[oa]|(?:este|el|del) (?:repo|repositorio|proyecto)",
);
export const LIBRARY = anyOf(
  "built-?in|native|standard|stdlib|librar(?:y|ies)|framework|sdk|dependency|package|(?!it|that|there|repo|project)\\w+'s CODE|biblioteca|libreria|nativ[oa]|paquete",
);
