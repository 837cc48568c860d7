// The script of the page in which context.test.mjs tries contexts.
import { openContext } from "../../src/web/context/context.ts";

window.openContext = openContext;
