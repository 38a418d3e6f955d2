import { api } from "../shell/api";
import { useLoad } from "../ui";
import type { StudioCourse, StudioFlags } from "../wire";
import { signsOf, takesOf } from "./api";

const NONE: StudioFlags = { lost_hands: {}, unreadable: [], alike: [] };

/** What the teacher should look at again. It is asked for anew only when a take has changed. */
export function useFlags(course: StudioCourse): StudioFlags {
  const takes = signsOf(course).flatMap((sign) => takesOf(sign).map(({ id, start, end }) => `${id} ${start} ${end}`));
  return (
    useLoad(
      () => api("GET /api/studio/courses/{course}/flags", { path: { course: course.name } }),
      [takes.sort().join()],
    ).value ?? NONE
  );
}

/** The names of the signs that are too like this one. */
export function alikeNames(course: StudioCourse, flags: StudioFlags, sign: string): string[] {
  const others = flags.alike.flatMap(([first, second]) => (first === sign ? [second] : second === sign ? [first] : []));
  return others.flatMap((other) => course.signs.find(({ id }) => id === other)?.name ?? []);
}
