import { recall, remember } from "../work/storage";

/** The page follows the system, unless the designer has chosen otherwise. */
export function applyTheme(theme = recall("theme")): void {
  if (theme) document.documentElement.dataset.theme = theme;
}

export function switchTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (document.documentElement.dataset.theme ?? system) === "dark" ? "light" : "dark";
  applyTheme(theme);
  remember("theme", theme === system ? null : theme);
}
