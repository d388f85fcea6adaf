// Describes what one press of Help shows. The solver's presses.py says what each field means.

export interface Fact {
  place?: number;
  symbols?: string;
  symbol?: string;
  min?: number;
  max?: number;
}

/** How many of a symbol there are, in the secret or else in one place of it. */
export interface Note {
  symbol: string;
  min: number;
  max: number;
  place?: number;
}

export interface LitRow {
  row: number;
  pegs?: ("earns" | "fails" | "must" | "cannot" | "would-exact" | "would-misplace" | "named" | "dim")[];
  counted?: "marks" | "exact";
  fits?: boolean;
}

export interface Term {
  // Only the page makes a `look`, for the press that says where to look.
  kind:
    | "given"
    | "found"
    | "supposed"
    | "pegs"
    | "shared"
    | "struck"
    | "code"
    | "marks"
    | "lacks"
    | "sign"
    | "words"
    | "row"
    | "trial"
    | "bar"
    | "look";
  text?: string;
  length?: number;
  label?: string;
}

export interface Press {
  text: string;
  rows?: LitRow[];
  picture?: Term[];
  given?: Note[];
  found?: Note[];
  facts?: Fact[];
  supposed?: Note[];
  pencil?: boolean;
  clash?: boolean;
}

// A count in digits would read as a peg.
const NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight"];

/** Matches a count of exact marks, as in "no ●", or else a row's marks. */
export const MARKS = /((?:\b(?:no|one|two|three|four|five|six|seven|eight|many|few|only) )●(?![●○])|[●○]+)/;

function marksInWords(marks: string) {
  if (marks.includes(" "))
    return marks.replace("●", `${marks === "one ●" ? "peg" : "pegs"} in the right place`);
  const exact = marks.replaceAll("○", "").length;
  const parts = [
    exact > 0 && `${NUMBERS[exact]} in the right place`,
    marks.length > exact && `${NUMBERS[marks.length - exact]} in a wrong place`,
  ];
  return parts.filter(Boolean).join(" and ");
}

/** Returns a sentence as a screen reader should say it. */
export const spoken = (text: string) => text.replace(new RegExp(MARKS, "g"), marksInWords);

/** Returns the press that points to what another is about, and gives nothing away. */
export function lookAt({ rows = [], given = [] }: Press, text: string): Press {
  const symbols = rows.length ? [] : [...new Set(given.map(({ symbol }) => symbol))];
  return {
    text,
    rows: rows.map(({ row, counted }) => ({ row, counted })),
    picture: [{ kind: "look", text: symbols.length === 1 ? symbols[0] : "" }],
    given: rows.length ? [] : given,
  };
}
