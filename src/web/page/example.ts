/** The file that a first visit opens. */
import { t } from "../language";

export function exampleText(): string {
  return `# ${t("Change these rules, and run the file again.")}

## ${t("Move the rook left or down, by at most three.")}
game short_rook {
  board b = 4x6
  token rook = (5, 3)
  move slide rook by left, down upto 3
}

## ${t("Knock down one or two pins, anywhere in a row.")}
game pins {
  pile n
  move {
    take 1, 2
    split into 0..2
  }
}

# ${t("Games add: a move is made in just one of them.")}
show short_rook + pins(8)

table pins(n) for n in 0..35
`;
}
