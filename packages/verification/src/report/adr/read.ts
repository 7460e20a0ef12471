import { textOf } from "../outline";
import { linksOf, readAdrSections } from "./sections";
import { frontMatterValue, statusOf } from "./status";

interface Adr {
  title: string;
  /** As written. */
  status: string | undefined;
  proposed: boolean;
  /** The web addresses outside its counter-proposals. */
  links: string[];
  counterProposals: number;
}

export async function readAdr(text: string): Promise<Adr> {
  const { frontMatter, own, counterProposals } = await readAdrSections(text);
  const headings = own.filter(({ kind }) => kind === "heading");
  const [first, top] = [headings[0], headings.find(({ depth }) => depth === 1)];
  const title = top ? textOf(top) : (frontMatterValue(frontMatter, "title") ?? (first ? textOf(first) : ""));
  return { title, ...statusOf(frontMatter, own), links: linksOf(own), counterProposals: counterProposals.length };
}
