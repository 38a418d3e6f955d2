import { api } from "../shell/api";
import { useLoad } from "../ui";
import type { StudioCourse, StudioFlags, StudioSign } from "../wire";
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

/** By a sign's id, the signs that are too like it. */
export function alikeSigns(course: StudioCourse, flags: StudioFlags): Map<string, StudioSign[]> {
  const signs = new Map(signsOf(course).map((sign) => [sign.id, sign]));
  const alike = new Map<string, StudioSign[]>();
  for (const [one, other] of flags.alike.flatMap((pair): string[][] => [pair, [pair[1], pair[0]]])) {
    const sign = signs.get(other);
    if (sign) alike.set(one, [...(alike.get(one) ?? []), sign]);
  }
  return alike;
}
