import { recall, remember } from "../lib/storage";
import { Store } from "../lib/store";

type Theme = "light" | "dark";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = (): Theme => (systemIsDark.matches ? "dark" : "light");

export const theme = new Store<Theme>("light");

function apply(): void {
  const chosen = recall<Theme>("theme", systemTheme());
  document.documentElement.dataset.theme = chosen;
  theme.set(chosen);
}

/** Going back to the system's theme follows the system again. */
export function toggleTheme(): void {
  const next = theme.value === "dark" ? "light" : "dark";
  remember("theme", next === systemTheme() ? null : next);
  apply();
}

export function watchTheme(): void {
  apply();
  systemIsDark.addEventListener("change", apply);
}
