// These are matched against prose, in which each span of inline code is reduced to the word CODE.

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})`;
const word = (words: string): string => `(?<![\\p{L}/.-])${anyOf(words)}(?![\\p{L}/-])`;
const pattern = (...choices: string[]): RegExp => new RegExp(choices.join("|"), "iu");

const VERBS = `accept access add adhere aim align annotate append apply assert assign avoid await base break bump cache
  call capture catch centralize check choose clean close co-?locate compare compose consider convert copy cover create
  declare default_to defer define delete depend derive describe design destructure document drop edit emit enable
  encapsulate enforce ensure escape exclude exercise explain export expose extend extract factor fail favou?r fix follow
  format gate generate give group guard handle hide implement import include indent inject inline introduce isolate keep
  leave let leverage limit load localize log maintain make mark match migrate minimi[sz]e mirror mock move name omit order
  organi[sz]e parse pass pin place prefer prefix preserve prioriti[sz]e propagate protect provide put raise record redact
  reduce refactor regenerate register reject release rely remove rename replace report require reserve resolve respect
  restore restrict return re-?throw reuse route sanitize separate set share skip sort specify split start stick store
  strive suffix test throw treat trust update use validate verify wrap write
  usar? utilizar? evitar? prefiere preferir mant[eé]n mantener añad(?:e|ir) agregar? escrib(?:e|ir) inclu(?:ye|ir) validar?
  documentar? actualizar? crear? definir? seguir sigue nombrar? verificar? comprobar asegurar? manejar? devolver eliminar?`;

const WORKING_VERBS = `ask run re-?run execute read re-?read consult see refer look search think plan confirm tell reply
  respond answer say speak wait stop commit push pull merge rebase open install invoke inspect review investigate
  understand propose summari[sz]e cite be focus build launch watch
  ejecutar? leer? preguntar? confirmar? responder? consultar? revisar? avisar?`;

const OPENING =
  "^(?:(?:please|also|then|only|just|instead|otherwise|first|but|and|so|always|try (?:hard )?to|remember to|be sure to|\\p{L}+ly),? )?";
/** What follows a noun that is spelled like a verb: "Test files mirror", "Use is". */
const AS_NOUN = `(?! (?:${anyOf("is are was has have of can will may")}|(?:\\p{L}+ )${anyOf("is are has have live lives mirror follow access contains? uses? runs")}|projects|cases? in|tool)\\b)`;

export const COMMAND = pattern(
  `${OPENING}${anyOf(VERBS)}${AS_NOUN} (?![-—–|(=→])`,
  "^(?:请|在.{1,20})?(?:使用|采用|遵循|保持|确保|验证|处理|返回|编写|添加|记录|提供|防止|启用|优先|先写|将|按)",
);
export const WORKING_COMMAND = pattern(`${OPENING}(?:never |do not |don't )?${anyOf(WORKING_VERBS)}${AS_NOUN} `);
export const PROHIBITION = pattern(
  `^(?:but |and |so )?${anyOf("never always do_not don't avoid nunca siempre jamás")}\\b`,
  "^no (?!need|longer|one|matter|CODE (?:is|exists))",
  "^(?:没有|无)",
);
export const OBLIGATION = pattern(
  word(`must(?:n't)? should(?:n't)? shall (?:is|are)_(?:forbidden|prohibited|banned|not_allowed|preferred|mandatory|discouraged)
    preferred$ maximum_\\d+ (?:all|every|new)_.{1,80}_(?:requires?|needs?) debe[ns]? prohibid[oa]s? obligatori[oa]s? nunca siempre`),
  "必须|务必|禁止|严禁|不得|不要|不应|不允许|绝不|永不|切勿|请勿|应该|应当|总是|始终|避免|优于|最多|最低|所有.{1,12}都",
);
export const SHOUTED = /\b(?:NEVER|ALWAYS|DO NOT|DON'T)\b/;
export const CONDITION = pattern(
  `^${word("when(?:ever)? if for in inside within on before after where unless to as while once cuando si para en al")}`,
);
export const NEGATIVE = pattern(
  word("no not never don't avoid forbidden nunca jamás evitar? prohibido"),
  "[不勿禁]|避免|没有",
);

const alone = (words: string): RegExp => pattern(`^[^\\p{L}]*${anyOf(words)}[^\\p{L}]*$`);
export const FORBIDDING_TITLE =
  alone(`(?:you_)?(?:must_|should_)?(?:never|not)(?:_do)?(?:_th(?:is|ese))? don'?ts? do_not(?:_do)?(?:_th(?:is|ese))?
  (?:\\p{L}+_){0,2}to_avoid avoid(?:_th(?:is|ese))? what_not_to_do (?:strictly_)?(?:forbidden|prohibited|banned)(?:_\\p{L}+)? not_allowed
  (?:common_)?anti-?patterns?(?:_to_avoid)? nunca(?:_hacer)? no_hacer evitar prohibido prohibiciones 禁止(?:事项)? 严禁 不要 避免`);
export const REQUIRING_TITLE = alone("(?:you_)?(?:must|should) always(?:_do)? do dos do's prefer siempre 必须 总是");
export const RULES_TITLE = pattern(
  word("rules conventions? guidelines? style standards? practices principles naming reglas convenciones estilo normas"),
  "规范|规则|原则|风格|指南|清单",
);
export const DESCRIPTION = pattern(
  word(
    "is are was were has have contains? provides? uses lives? runs holds? returns handles allowed exceptions? es son está contiene",
  ),
  "是|包含",
);

/** What a change can do or be. Other verbs, as in "Every decision affects users", give a reason and no rule. */
const DOABLE = `(?:${anyOf(VERBS)}|${anyOf("carr(?:y|ie) contain get go live end begin come take belong list state cite ship")})`;
const SUBJECT = "(?!of the (?:following|above)|(?:of )?(?:these|those|this)\\b)(?:[^ ,;:]+ ){1,8}";
/** Among rules, what is said of every case is asked of the next one: "Every function has a docstring". */
export const UNIVERSAL = pattern(
  `^(?:every|each) ${SUBJECT}(?:is|has|${DOABLE}e?s) `,
  `^all ${SUBJECT}(?:is|are|has|have|${DOABLE}(?:e?s)?) `,
  `^(?!${word("it this that these those they there")})(?:[^ ,]+ ){1,4}${word("always never")} `,
  `^(?:cada|tod[oa]s?) ${SUBJECT}${anyOf("es son tienen? llevan? usan? incluyen?")} `,
  "^每个.{1,20}都",
);
/** What speaks of the rules themselves is not one of them. */
export const ABOUT_RULES = pattern(
  `^(?:\\S+ ){1,2}${word("rules? conventions? guidelines? sections? items? reglas?")}`,
);

/** "Purpose: provide a shell" has a verb, and orders nothing. */
export const EMPTY_ORDER = pattern(
  `^${anyOf("purpose goal mission description overview")}:`,
  "^use (?:your |good )?judge?ment\\W*$",
);

/** A sentence that leans on the one before it. */
export const DEPENDENT = pattern(
  `^${word("it its this that these those they such otherwise instead then but so also esto eso")}(?! (?:repo|project|codebase))`,
  `^(?:\\S+ ){1,3}${word("it them this one these those")}`,
);
export const POINTS_ONWARD = pattern(word("following as_follows like_(?:this|so) below this_(?:pattern|shape|form)"));

/** Git, hosting and chat: things that leave no trace in a diff. */
export const CONDUCT = pattern(
  word(`commit_(?:messages?|history|titles?|subjects?) (?:conventional|separate|small|atomic|contributor)_commits? (?:force-)?push(?:es|ing)? rebas(?:e|ing) amend
    (?:new|feature|main|a_release)_branch(?:es)? branch_names? (?:PR|pull_request)_(?:titles?|descriptions?|body|templates?|URL|comments?|numbers?)
    (?:open(?:ing)?|creat(?:e|ing)|modified)_(?:a|the)_(?:PR|pull_request) (?:ask|tell|to|with)_the_user the_user_(?:explicitly_)?(?:asks|gives|says)
    ask_(?:for|before|first) sub-?agents? your_(?:responses?|repl(?:y|ies)|answers?) skills? web_search context_window (?:when|during)_(?:code_)?review(?:ing)?
    (?:be|to|must|should|always)_(?:run|read) tests_(?:to_)?pass start_(?:out_)?(?:with|by)_running
    rama aprobaci[oó]n confirmaci[oó]n agentes? sesi[oó]n responde ejecutar merge/approve commit/add humano`),
  "智能体|代理|提交格式|提交历史|推送|询问|上下文窗口|规划",
);
/** One of git's verbs with an object, which may as well be an array or a transaction. */
export const SHARED_VERB = new RegExp(
  `${word("push(?:es|ing)? merg(?:e|ing) pull(?:ing)? commit(?=_(?:\\S+_){0,2}transactions?)")}(?= (?!${word(
    "back and or it them if when unless until without before after only often early first regularly frequently anything everything",
  )})\\p{L})`,
  "giu",
);
/** Matched against a title with its code. */
export const OF_GIT = pattern(
  `\\b${anyOf(`git\\w* branch(?:es)? main(?!_(?:thread|queue|loop|actor)) master develop dev trunk staging production release remotes? origin upstream
    repo(?:sitory)? forks? PRs? MRs? (?:pull|merge)_requests? commits tags? force rebas\\w+ squash\\w* conflicts? changes work code latest
    CI reviews? approv\\w+ ask\\w* permission yourself registry docker`)}\\b`,
);
export const CONDUCT_TITLE = pattern(
  word(`git(?!_operations) commits? committing PRs? pull_requests? pushing branch(?:es|ing) cutting_a_release releasing triag(?:e|ing) communication tone persona
    running (?:build|development|dev|common|useful|key)_commands ^commands ^setup installation debug(?:ging)? ^run troubleshooting benchmarking code_review your_responsibilities`),
  "工作流|智能体编排",
);
/** An order about the code, though its verb or one of its nouns could be about the work. */
export const ABOUT_CODE = pattern(
  `${OPENING}(?:never|do not|don't) ${word("edit modify log hard-?code expose store execute read open build invoke wait")}`,
  `^(?:never|do not|don't) commit .{0,30}${word("secrets? credentials? keys? tokens? passwords? CODE generated")}`,
  `${OPENING}${anyOf("read open build execute invoke respond")} .{0,60}${word("with via through using")}`,
);
export const WORKING_TOOL =
  /`--\w[\w-]*` (?:or|to|so)\b|`(?:git|gh|npm|npx|pnpm|yarn|bun|cargo|make|mise|uvx?|dotnet|bash|go (?:test|run)|\.\/gradlew)[ `]/;
