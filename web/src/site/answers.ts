// The routes' answers that were written at publishing, by server/publishing/answers.py.
import { type Contents, packedText } from "./contents";

const STEPS_A_UNIT = 1000;
const FILES_KEPT = 4;
/** Where a new learner stands depends on neither. */
const IGNORED = ["zone", "language"];

/** The same for two ways of writing one address. */
export function keyOf(address: string): string {
  const { pathname, searchParams } = new URL(address, "http://site");
  for (const name of IGNORED) searchParams.delete(name);
  searchParams.sort();
  return `${decodeURIComponent(pathname)}?${searchParams}`;
}

export class Answers {
  private readonly places = new Map<string, { file: string; line: number }>();
  private readonly loaded = new Map<string, Promise<string>>();

  constructor(answers: Contents["answers"]) {
    for (const [file, addresses] of Object.entries(answers))
      for (const [line, address] of addresses.entries()) this.places.set(keyOf(address), { file, line });
  }

  /** Undefined if that was not written. */
  async get(address: string): Promise<unknown> {
    const place = this.places.get(keyOf(address));
    if (!place) return undefined;
    const loading = this.loaded.get(place.file) ?? packedText(place.file);
    this.loaded.set(place.file, loading);
    if (this.loaded.size > FILES_KEPT) this.loaded.delete(this.loaded.keys().next().value as string);
    try {
      return withTracks(JSON.parse((await loading).split("\n")[place.line]));
    } catch (error) {
      this.loaded.delete(place.file);
      throw error;
    }
  }
}

/** A performance's tracks come as each channel's steps from frame to frame. */
export function withTracks(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  if (!("$steps" in value))
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, withTracks(each)]));
  const channels = value.$steps as number[][];
  const sums = channels.map(() => 0);
  return Array.from({ length: channels.length * channels[0].length }, (_, at) => {
    const channel = at % channels.length;
    sums[channel] += channels[channel][Math.floor(at / channels.length)];
    return sums[channel] / STEPS_A_UNIT;
  });
}
