import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import type { IconName } from "../ui";

export type Params = Record<string, string>;

/** A screen. Each feature's are listed in its routes.ts, and those lists in App.tsx. */
export interface Route {
  /** Such as "/studio/:course". */
  path: string;
  load: () => Promise<{ default: ComponentType<{ params: Params }> }>;
  /** Fills the window, without the header. */
  bare?: boolean;
  /** Shown before sign-in too. */
  open?: boolean;
  /** Its link in the header. */
  nav?: Nav;
}

export interface Nav {
  label: () => string;
  order: number;
  icon?: IconName;
  teacher?: boolean;
  /** An icon at the header's end, and no tab. */
  tool?: boolean;
  /** For a path with parameters: where it leads now, or null to leave it out. */
  href?: () => string | null;
}

/** A screen that has a header of its own, such as a lesson, sets this while it is shown. */
export const ownHeader = signal(false);

export const address = signal(new URL(globalThis.location?.href ?? "http://localhost/"));

/** A template tag that keeps each value one piece of the address: path`/learn/${course}`. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

export function navigate(to: string, { replace = false } = {}): void {
  history[replace ? "replaceState" : "pushState"](null, "", to);
  address.value = new URL(location.href);
}

export function match(routes: Route[], pathname: string): { route: Route; params: Params } | undefined {
  const given = pathname.split("/").filter(Boolean);
  for (const route of routes) {
    const wanted = route.path.split("/").filter(Boolean);
    if (wanted.length === given.length && wanted.every((part, i) => part.startsWith(":") || part === given[i])) {
      const named = wanted.flatMap((part, i) => (part.startsWith(":") ? [[part.slice(1), given[i]]] : []));
      return { route, params: Object.fromEntries(named.map(([name, value]) => [name, decodeURIComponent(value)])) };
    }
  }
}

/** Makes the back button and plain `<a href>` links change the screen without loading the page anew. */
export function followLinks(): void {
  addEventListener("popstate", () => {
    address.value = new URL(location.href);
  });
  addEventListener("click", (event) => {
    const link = (event.target as Element).closest("a");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const isScreen = link.origin === location.origin && !link.pathname.startsWith("/api/");
    if (!isScreen || link.target || link.hasAttribute("download") || link.hash) return;
    event.preventDefault();
    navigate(link.href);
  });
}
