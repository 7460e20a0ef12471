/** Programs whose names are not also words of a language, so that a bare mention of one means the command. */
const PROGRAMS = new Set(
  `git gh glab npm npx pnpm pnpx yarn bun bunx node deno tsc jest vitest eslint prettier pip pip3 python python3 pytest uv uvx poetry
  pipenv conda cargo rustup go gradle gradlew mvn dotnet bundle rails rake composer make just docker docker-compose podman kubectl helm
  terraform tofu pulumi ansible-playbook aws az gcloud flyctl fly vercel netlify heroku firebase wrangler supabase prisma alembic psql
  mysql redis-cli rm mv cp chmod chown sudo curl wget ssh scp rsync dd kill killall pkill brew apt apt-get systemctl bash sh zsh cd cat
  echo printf sed tee xcodebuild pod flutter lerna turbo nx`.split(/\s+/),
);
const SCRIPT = /^\.\/[\w./-]+$|^[\w./-]+\.(sh|bash|ps1)$/;

/** Whether text that starts a line, or stands in backticks, is a command. */
export function isCommand(code: string): boolean {
  const [program = ""] = code
    .replace(/^\$ /, "")
    .replace(/^(env |export )?(\w+=\S* )*/, "")
    .split(/\s/);
  return PROGRAMS.has(program) || SCRIPT.test(program);
}
