import { git, run, write } from "./sandbox";

/** Commits everything on that day, and returns the commit's id. */
export function commitOn(repo, day, files, subject) {
  write(repo, files);
  git(repo, "add", "-A");
  run("git", ["commit", "-qm", subject], { cwd: repo, env: { GIT_COMMITTER_DATE: `${day}T12:00:00Z` } });
  return git(repo, "rev-parse", "HEAD");
}
