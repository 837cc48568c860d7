/** The pages of the manual that make sense in a browser, as HTML. */
import { readFileSync } from "node:fs";
import { Marked, type Tokens } from "marked";

const pages = [
  "tutorial.md",
  "tutorial.fr.md",
  "tutorial-partizan.md",
  "tutorial-partizan.fr.md",
  "writing-games.md",
  "language.md",
  "reports.md",
  "partizan.md",
  "periods.md",
  "teaching.md",
];

/** The name that links use for a heading. */
function anchor(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}

/** A link to anything that the page does not carry becomes plain text, so that nothing leads to the network. */
function renderer(page: string): Marked {
  return new Marked({
    renderer: {
      heading({ tokens, depth, text }: Tokens.Heading) {
        return `<h${depth + 1} data-anchor="${anchor(text)}">${this.parser.parseInline(tokens)}</h${depth + 1}>\n`;
      },
      link({ href, tokens }: Tokens.Link) {
        const [file, heading = ""] = href.split("#");
        const target = file === "" ? page : (file ?? page);
        const text = this.parser.parseInline(tokens);
        return pages.includes(target)
          ? `<a href="#" data-page="${target}" data-heading="${heading}">${text}</a>`
          : text;
      },
    },
    walkTokens(token) {
      if (token.type !== "image") return;
      const image = token as Tokens.Image;
      image.href = `data:image/svg+xml;base64,${readFileSync(`docs/${image.href}`, "base64")}`;
    },
  });
}

export function manual(): Record<string, { title: string; html: string }> {
  return Object.fromEntries(
    pages.map((page) => {
      const text = readFileSync(`docs/${page}`, "utf8");
      const title = text.slice("# ".length, text.indexOf("\n"));
      return [page, { title, html: renderer(page).parse(text, { async: false }) }];
    }),
  );
}
