import { signal } from "@preact/signals";
import { ApiError, api } from "../shell/api";

const RETRY_MS = 1500;

/** Why a result is not stored yet, or could not be. */
export const deliveryProblem = signal<string | null>(null);

let queue = Promise.resolve();
let waiting = 0;

/** Stores a result, in order, trying for as long as the server is away. The lesson goes on meanwhile. */
export function deliver(url: string, body?: unknown): void {
  waiting++;
  queue = queue.then(async () => {
    while (!(await attempt(url, body))) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    waiting--;
  });
}

export const delivered = () => queue;

/** Whether there is no use in trying again. */
async function attempt(url: string, body: unknown): Promise<boolean> {
  try {
    await api("PUT", url, body);
    deliveryProblem.value = null;
    return true;
  } catch (error) {
    deliveryProblem.value = (error as Error).message;
    return error instanceof ApiError && error.status >= 400 && error.status <= 500;
  }
}

globalThis.addEventListener?.("beforeunload", (event) => waiting > 0 && event.preventDefault());
