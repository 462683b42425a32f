// Light or dark. The page follows the system until the user picks the other.

import { SunMoon } from "lucide-preact";
import type { JSX } from "preact";
import { withDatabase } from "../store/database.ts";
import { IconButton } from "../ui/IconButton.tsx";

const { dataset } = document.documentElement;

export async function readTheme(): Promise<void> {
  dataset.theme = (await withDatabase((database) => database.get("preferences", "theme"))) ?? "system";
}

function switchTheme(): void {
  const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  const theme = dataset.theme === other ? "system" : other;
  dataset.theme = theme;
  void withDatabase((database) => database.put("preferences", theme, "theme"));
}

export function ThemeButton(): JSX.Element {
  return <IconButton icon={SunMoon} label="Light or dark" onClick={switchTheme} />;
}
