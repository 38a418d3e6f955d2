// The site's side of <holosign-practice>.
import { lastAnswer } from "../live/connection";
import { api } from "../shell/api";
import type { CourseView } from "../wire";
import { frameOf } from "./windows";

const isEmbedded = () => frameOf().parent !== frameOf();

/** To the page that holds the site in a frame. Whoever that is has asked for the exercise, and may see its results. */
export function announce(event: "ready" | "verdict" | "exit" | "error", detail: object = {}): void {
  if (isEmbedded()) frameOf().parent.postMessage({ holosign: event, detail }, "*");
}

const courseOf = (course: string) => api("GET /api/courses/{course}", { path: { course } });
const itemsOf = ({ signs, phrases }: CourseView) => [...signs, ...phrases];

export function announceVerdicts(): void {
  if (!isEmbedded()) return;
  lastAnswer.subscribe(async (last) => {
    if (last?.ask.task !== "check") return;
    const { course, sign, spell } = last.ask;
    const items = itemsOf(await courseOf(course ?? ""));
    const nameOf = (wanted?: string | null) => items.find(({ id }) => id === wanted)?.name ?? null;
    const { verdict, score, hints, instead, parts } = last.answer;
    announce("verdict", {
      ...{ course, sign: spell || nameOf(sign), verdict, score, instead: nameOf(instead) },
      hints: hints.map(({ code, hand, text }) => ({ code, hand, text })),
      parts: parts.map((part) => ({ sign: nameOf(part.sign), verdict: part.verdict })),
    });
  });
}

/** The screen that the element's attributes ask for. Its errors are for the page's author, so they are in English. */
export async function screenFor(asked: URLSearchParams): Promise<string> {
  const courses = await api("GET /api/courses");
  const { name } = find("course", courses, asked.get("course") || courses[0].name, (each) => each.name);
  const course = await courseOf(name);
  const query = new URLSearchParams();
  const [title, signs] = [asked.get("lesson"), asked.get("signs")];
  if (title) query.set("lesson", find("lesson", course.lessons, title, (each) => each.title).id);
  for (const sign of signs?.split(",").filter((each) => each.trim()) ?? [])
    query.append("sign", find("sign", itemsOf(course), sign, (each) => each.name).id);
  const mode = find("mode", MODES, asked.get("mode") || (signs ? "practice" : "lesson"), String);
  return `/learn/${encodeURIComponent(name)}/${mode}?${query}`;
}

const MODES = ["lesson", "study", "practice", "test", "quiz", "review", "spelling", "free"];

function find<T>(kind: string, among: T[], wanted: string, nameOf: (each: T) => string): T {
  const folded = (name: string) => name.trim().normalize("NFC").toLowerCase();
  const found = among.find((each) => folded(nameOf(each)) === folded(wanted));
  if (!found) throw new Error(`This site has no ${kind} “${wanted.trim()}”.`);
  return found;
}
