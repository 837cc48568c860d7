/** The page's own words. Their translations are in src/locale, with those of the core. */

let catalogue = new Map<string, string>();

export function setCatalogue(translations: Record<string, string>): void {
  catalogue = new Map(Object.entries(translations));
}

/** The message must be one literal in double quotes, so that `make catalogues` can find it. */
export function t(english: string, values: Record<string, string | number> = {}): string {
  const message = catalogue.get(english) ?? english;
  return message.replace(/\{(\w+)\}/g, (whole, name: string) => String(values[name] ?? whole));
}
