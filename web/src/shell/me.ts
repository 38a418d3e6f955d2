import { signal } from "@preact/signals";
import type { Me } from "../wire";
import { ApiError, api, signInRefusals } from "./api";

/** Who is using this page: null before sign-in, undefined until the server has said. */
export const me = signal<Me | null | undefined>(undefined);

// A sign-in can be lost at any call. With nobody signed in, every screen leads to the sign-in page.
signInRefusals.subscribe(() => {
  if (me.peek()) me.value = null;
});

/** Call it after signing in or out. */
export async function refreshMe(): Promise<void> {
  try {
    me.value = await api("GET /api/me");
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 401)) throw error;
    me.value = null;
  }
}
