export { auditMarkers } from "./audit";
export { applyExceptions, excusingMarker } from "./excuse";
export { findMarkers, type MarkerInput, markerLiterals } from "./find";
export { lexComments } from "./lexer/lex";
export type { AuditContext, Marker } from "./marker";
export { MARKER_FAULTS, type MarkerStatus, markerStatus } from "./status";
export { compileMarkerTemplate, type MarkerTemplate } from "./template";
