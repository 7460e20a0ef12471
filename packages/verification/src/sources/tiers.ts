// The one list of source tiers. The citation check classifies by it, and a Critic's prompt is written from it.
// An entry is a host, with its subdomains, and perhaps the first names of a path. `*` stands for any one name.

export interface Category {
  /** Completes "This is …". */
  is: string;
  entries: readonly string[];
  /** Its paths are the names of packages or documents, so `/blog` or `/ja` there means nothing. */
  named?: boolean;
}

export interface Issuer {
  name: string;
  /** The formal instruments that are admitted. */
  documents: string;
  entries: readonly string[];
  /** Admitted although their path looks informal. */
  alsoFormal?: readonly string[];
  authority: string;
  topic: RegExp;
  /** How long a reading may be relied on, before someone must see that the document is still in force. */
  recheckDays: number;
}

const list = (words: string): string[] => words.trim().split(/\s+/);

export const PRIMARY: readonly Category[] = [
  {
    is: "a standard",
    named: true,
    entries: list(`
      datatracker.ietf.org w3.org/TR tc39.es rfc-editor.org tools.ietf.org ietf.org/rfc ietf.org/archive httpwg.org/specs
      spec.whatwg.org drafts.csswg.org w3c.github.io ecma-international.org iso.org iana.org unicode.org itu.int/rec
      standards.ieee.org pubs.opengroup.org docs.oasis-open.org open-std.org openid.net/specs csrc.nist.gov
      nvlpubs.nist.gov pages.nist.gov nvd.nist.gov cve.org cwe.mitre.org spec.openapis.org spec.graphql.org
      spec.commonmark.org github.github.com/gfm semver.org yaml.org/spec toml.io json.org jsonapi.org/format spdx.org
      specifications.freedesktop.org peps.python.org python.org/dev/peps openjdk.org/jeps jcp.org conventionalcommits.org`),
  },
  {
    is: "the text of a law",
    named: true,
    entries: list(`
      eur-lex.europa.eu laws.e-gov.go.jp leginfo.legislature.ca.gov elaws.e-gov.go.jp data.europa.eu/eli
      legislation.gov.uk ecfr.gov govinfo.gov uscode.house.gov gesetze-im-internet.de legifrance.gouv.fr`),
  },
  {
    is: "a language's or a platform's reference",
    entries: list(`
      developer.mozilla.org/docs/Web docs.python.org doc.rust-lang.org developer.mozilla.org/docs/WebAssembly nodejs.org
      go.dev golang.org typescriptlang.org docs.oracle.com kotlinlang.org docs.swift.org dart.dev docs.ruby-lang.org
      ruby-doc.org php.net scala-lang.org erlang.org clojure.org docs.deno.com bun.sh/docs bun.com/docs
      packaging.python.org docs.kernel.org kernel.org/doc man7.org/linux/man-pages gnu.org/software git-scm.com/docs`),
  },
  {
    is: "a vendor's documentation",
    entries: list(`
      nextjs.org/docs flutter.dev docs.aws.amazon.com react.dev reactjs.org/docs reactnative.dev/docs vuejs.org
      angular.dev angular.io svelte.dev/docs nuxt.com/docs docs.astro.build reactrouter.com vite.dev vitejs.dev vitest.dev
      jestjs.io/docs playwright.dev eslint.org/docs typescript-eslint.io prettier.io/docs biomejs.dev webpack.js.org
      esbuild.github.io babeljs.io/docs expressjs.com fastify.dev/docs docs.nestjs.com tailwindcss.com/docs zod.dev
      prisma.io/docs pnpm.io yarnpkg.com docs.npmjs.com electronjs.org/docs docs.expo.dev json-schema.org graphql.org
      grpc.io/docs protobuf.dev swagger.io/specification docs.djangoproject.com flask.palletsprojects.com
      fastapi.tiangolo.com docs.sqlalchemy.org docs.pydantic.dev docs.pytest.org docs.astral.sh numpy.org/doc
      pandas.pydata.org/docs pytorch.org/docs docs.pytorch.org api.rubyonrails.org guides.rubyonrails.org laravel.com/docs
      symfony.com/doc docs.spring.io docs.gradle.org maven.apache.org kafka.apache.org httpd.apache.org/docs
      learn.microsoft.com docs.microsoft.com developer.apple.com/documentation developer.apple.com/app-store/review
      developer.android.com developer.chrome.com/docs developers.google.com cloud.google.com firebase.google.com/docs
      developers.cloudflare.com vercel.com/docs docs.netlify.com devcenter.heroku.com supabase.com/docs docs.github.com
      docs.gitlab.com docs.docker.com kubernetes.io/docs helm.sh/docs developer.hashicorp.com terraform.io/docs
      docs.ansible.com prometheus.io/docs grafana.com/docs opentelemetry.io/docs docs.sentry.io docs.datadoghq.com
      nginx.org/docs postgresql.org/docs dev.mysql.com/doc sqlite.org redis.io/docs redis.io/commands mongodb.com/docs
      docs.mongodb.com elastic.co/docs elastic.co/guide rabbitmq.com/docs docs.stripe.com stripe.com/docs auth0.com/docs
      twilio.com/docs api.slack.com platform.openai.com/docs docs.anthropic.com docs.claude.com code.claude.com/docs
      modelcontextprotocol.io help.github.com docs.redhat.com docs.openshift.com docs.puppet.com istio.io k8s.io
      kubeflow.org/docs mlflow.org/docs spark.apache.org/docs airflow.apache.org/docs docs.brew.sh`),
  },
  {
    is: "a site's own reference or terms",
    entries: list(`
      developer.wordpress.com/docs wordpress.com/tos reddit.com/dev/api youtube.com/t/terms x.com/tos x.com/privacy
      twitter.com/tos twitter.com/privacy stackoverflow.com/legal tumblr.com/docs qiita.com/api/v2/docs`),
  },
  {
    is: "a package's own documentation",
    named: true,
    entries: list(`
      pkg.go.dev pub.dev/documentation docs.rs pub.dev/packages npmjs.com/package jsr.io pypi.org/project crates.io/crates
      rubygems.org/gems hexdocs.pm javadoc.io nuget.org/packages registry.terraform.io api.flutter.dev api.dart.dev`),
  },
];

/** The tools that start an ADR log link to this essay, as the definition of the format. It is that claim's origin. */
export const ORIGINS = ["cognitect.com", "thinkrelevance.com"].map(
  (host) => `${host}/blog/2011/11/15/documenting-architecture-decisions`,
);

/** Where a team keeps its own tickets, papers and talk. Such a link is no outside source. */
export const WORKSPACES = list(`
  atlassian.net linear.app app.asana.com trello.com docs.google.com drive.google.com sharepoint.com notion.so
  slack.com/archives teams.microsoft.com figma.com/file figma.com/design figma.com/board miro.com/app`);

/** Sites that hold repositories. */
export const FORGES = list("github.com gitlab.com bitbucket.org codeberg.org raw.githubusercontent.com");

export const SECONDARY: readonly Category[] = [
  {
    is: "a Q&A site",
    entries: list(`
      stackoverflow.com stackexchange.com quora.com serverfault.com superuser.com askubuntu.com mathoverflow.net
      teratail.com segmentfault.com zhihu.com repost.aws learn.microsoft.com/answers answers.microsoft.com`),
  },
  {
    is: "a blog",
    entries: list(`
      medium.com dev.to qiita.com zenn.dev hashnode.dev hashnode.com substack.com blogspot.com wordpress.com tumblr.com
      hackernoon.com dzone.com note.com hatenablog.com hatenablog.jp hateblo.jp velog.io tistory.com csdn.net juejin.cn
      cnblogs.com habr.com bearblog.dev towardsdatascience.com betterprogramming.pub itnext.io plainenglish.io
      levelup.gitconnected.com netflixtechblog.com dev.classmethod.jp martinfowler.com/bliki`),
  },
  { is: "a magazine", entries: list("infoq.com thenewstack.io css-tricks.com smashingmagazine.com") },
  { is: "an encyclopedia", entries: list("wikipedia.org wikiwand.com") },
  {
    is: "a forum or a social network",
    entries: list(`
      reddit.com news.ycombinator.com x.com redd.it twitter.com lobste.rs bsky.app mastodon.social threads.net
      linkedin.com/pulse linkedin.com/posts users.rust-lang.org community.openai.com developer.apple.com/forums`),
  },
  {
    is: "an AI's summary",
    entries: list(`
      perplexity.ai/search phind.com you.com perplexity.ai chatgpt.com chat.openai.com claude.ai gemini.google.com
      g.co/gemini copilot.microsoft.com grok.com poe.com chat.deepseek.com deepwiki.com`),
  },
  {
    is: "a tutorial",
    entries: list(`
      w3schools.com geeksforgeeks.org tutorialspoint.com javatpoint.com baeldung.com freecodecamp.org
      realpython.com programiz.com sitepoint.com javascript.info digitalocean.com/community udemy.com
      developer.mozilla.org/docs/Learn_web_development`),
  },
  { is: "a video or a talk", entries: list("youtube.com youtu.be speakerdeck.com slideshare.net") },
  { is: "a screenshot", entries: list("imgur.com gyazo.com prnt.sc") },
  {
    is: "a page of search results",
    entries: list("google.com/search bing.com/search duckduckgo.com search.brave.com kagi.com/search baidu.com/s"),
  },
  {
    is: "a cached copy",
    entries: list("webcache.googleusercontent.com archive.today archive.ph archive.is cc.bingj.com cdn.ampproject.org"),
  },
  {
    is: "a translation",
    entries: list("translate.goog translate.google.com translate.googleusercontent.com translated.turbopages.org"),
  },
  {
    is: "a link shortener, which hides its source",
    entries: list("bit.ly t.co tinyurl.com goo.gl ow.ly is.gd buff.ly lnkd.in rb.gy cutt.ly t.ly tiny.cc shorturl.at"),
  },
];

/** Hosts of a secondary source that document its own product, such as `api.stackexchange.com`. */
export const PRODUCT_SUBDOMAINS = list("api docs developer developers");

/** What makes a page secondary on any site, a vendor's too. */
export const SECONDARY_PAGES = {
  blogHosts: list("blog blogs weblog techblog devblog devblogs"),
  forumHosts: list("forum forums discuss discourse"),
  blogPaths: list("blog blogs weblog techblog"),
  lessonPaths: list("learn tutorial tutorials getting-started codelabs"),
  /** Of a vendor's documentation, whose original is in English. */
  languages: list("ar cs de es fa fr hi id it ja ko nl pl pt ru sv th tr uk vi zh cn"),
};

const PERSONAL_DATA =
  "privacy|personal (?:data|information)|data (?:protection|subject|controller|processor|transfer)|\\bPII\\b|consent|" +
  "Datenschutz|données personnelles|datos personales|個人情報|個人データ|プライバシー";
const topic = (words: string): RegExp => new RegExp(`${PERSONAL_DATA}|${words}`, "i");

/** Tier 1.5. The list is closed: a project cannot add to it. */
export const ISSUERS: readonly Issuer[] = [
  {
    name: "EDPB",
    documents: "guidelines, recommendations and opinions",
    entries: ["edpb.europa.eu"],
    authority: "personal data under the GDPR",
    topic: topic("\\b(?:GDPR|DSGVO|RGPD|DPIA)\\b"),
    recheckDays: 180,
  },
  {
    name: "PPC",
    documents: "guidelines, Q&A and notices",
    entries: ["ppc.go.jp"],
    alsoFormal: ["ppc.go.jp/personalinfo/faq", "ppc.go.jp/news/careful_information"],
    authority: "personal information under Japan's APPI",
    topic: topic("\\bAPPI\\b"),
    recheckDays: 180,
  },
  {
    name: "CPPA",
    documents: "regulations",
    entries: ["cppa.ca.gov"],
    authority: "personal information under the CCPA",
    topic: topic("\\b(?:CCPA|CPRA)\\b|do not sell"),
    recheckDays: 180,
  },
  {
    name: "Apple",
    documents: "the privacy manifest and required reason API documentation",
    entries: list(`
      privacy-manifest-files privacy_manifest_files describing-use-of-required-reason-api
      describing-data-use-in-privacy-manifests`).map(
      (page) => `developer.apple.com/documentation/bundleresources/${page}`,
    ),
    authority: "privacy in App Store apps",
    topic: topic("required.reasons?|tracking|App Store"),
    recheckDays: 90,
  },
  {
    name: "Google",
    documents: "Play's User Data policy and the SDK Index documentation",
    entries: list(`
      support.google.com/googleplay/android-developer/answer/10144311 play.google.com/sdks
      play.google.com/about/privacy-security-deception/user-data developer.android.com/distribute/sdk-index`),
    authority: "user data in Google Play apps",
    topic: topic("user data|data safety|SDK Index|Google Play|Play Store"),
    recheckDays: 90,
  },
];

/** Words in a path that mark a regulator's informal output. */
export const INFORMAL = list(`
  news newsroom press pressrelease pressreleases announcements blog blogs speech speeches faq faqs frequently slides
  presentation presentations ppt pptx events meetings`);
