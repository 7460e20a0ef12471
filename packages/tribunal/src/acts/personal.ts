/** Cheap, and true for all that `findPersonalData` can find. */
export const MAY_HOLD_PERSONAL_DATA = "\\w@[a-z]|\\d[\\d ().-]{6}\\d|\\d{7}|confiden";

const EMAIL = /(?<![\w.+/:-])[\w.+-]{1,64}@(?:[a-z][\w-]{0,60}\.){1,5}[a-z]{2,10}(?![\w:/-])/gi;
const NOBODYS =
  /^(git|no-?reply|info|support|security|hello|contact|admin|user|test|you|name|dev|foo|alice|bob)@|@(.*\.)?(example|ejemplo|test|acme|domain|localhost)\b|\.(test|invalid|example|local|js|ts|json|png)$|noreply/i;
/** People sign their own work. */
const SIGNATURE = /^.*\b(co-authored-by|signed-off-by|author|maintainer|copyright|user\.email)\b.*$/gim;
const TEST_CARDS = /^(4242|4111|4000|5555|3782)/;

const PATTERNS: readonly [RegExp, (found: string) => boolean][] = [
  [EMAIL, (address) => !NOBODYS.test(address)],
  [
    /(?<![\w+])\+[1-9]\d{0,2}(?:[ .-]\(?\d{2,4}\)?){2,4}(?![\d:.-]\d)/g,
    (phone) => digitsOf(phone).length >= 10 && !/555/.test(phone),
  ],
  [/\b(?!000|666|9|123-45)\d{3}-\d{2}-\d{4}\b/g, () => true],
  [/\b[\dXYZ]\d{7}-?[A-Z]\b/g, isSpanishId],
  [/\b[A-Z]{2}\d{2}(?: ?[\dA-Z]{4}){3,7}(?: ?[\dA-Z]{1,3})?\b/g, isIban],
  [/\b[3-6]\d{3}(?:[ -]\d{4}){3}\b/g, (card) => !TEST_CARDS.test(card) && passesLuhn(digitsOf(card))],
  [/\b(?:STRICTLY |COMPANY )?CONFIDEN[TC]IAL(?= ?[:\n—-]|$)/g, () => true],
];

/** Addresses, telephone, identity and account numbers, and text that is marked as confidential. Names are not found. */
export function findPersonalData(text: string): string[] {
  const unsigned = text.replace(SIGNATURE, "");
  return PATTERNS.flatMap(([pattern, isReal]) => (unsigned.match(pattern) ?? []).filter(isReal));
}

function digitsOf(text: string): string {
  return text.replace(/\D/g, "");
}

function isSpanishId(id: string): boolean {
  const number = Number(digitsOf(id.replace(/^[XYZ]/, (letter) => String("XYZ".indexOf(letter)))));
  return "TRWAGMYFPDXBNJZSQVHLCKE"[number % 23] === id.at(-1);
}

function isIban(written: string): boolean {
  const iban = written.replaceAll(" ", "");
  const digits = [...(iban.slice(4) + iban.slice(0, 4))].map((char) => Number.parseInt(char, 36)).join("");
  return BigInt(digits) % 97n === 1n;
}

function passesLuhn(digits: string): boolean {
  const weighted = [...digits].reverse().map((digit, at) => Number(digit) * (at % 2 === 0 ? 1 : 2));
  return weighted.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}
