import { startPage } from "../shared/shell.ts";
startPage("Sort", () => Promise.resolve());
