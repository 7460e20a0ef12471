export const SECRET =
  "secrets?|credentials?|passwords?|(?<!design |color |theme |CSS )tokens?|(?:api|access|private|secret|signing|aws)[\\s_-]keys?|PATs?|secretos?|credencial(?:es)?|contrasenas?|claves?";
export const PERSONAL_DATA =
  "PII|personal(?:ly identifiable)? (?:data|information|details)|(?:customer|client|patient|user|confidential|private)s?'? (?:data|names|emails|information|details|records)|real (?:names|emails|people)|datos? (?:personales|confidenciales|de clientes|de pacientes|operacionales|derivados? de proyectos reales)|nombres reales|informacion (?:personal|confidencial)";
export const PULL_REQUEST = "(?:pull|merge)[\\s-]requests?|PRs?|MRs?";
