export {
  type Change,
  type ChangedFile,
  type ChangedLine,
  FILE_STATUSES,
  type FileContent,
  type FileStatus,
  pathOf,
  type Side,
} from "./change";
