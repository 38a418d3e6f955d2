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

export interface Alike {
  /** Learners meet these together with the sign, so they matter most. */
  inLesson: StudioSign[];
  elsewhere: StudioSign[];
}

/** By a sign's id, the signs that are too like it. Those in no lesson count as one lesson. */
export function alikeSigns(course: StudioCourse, flags: StudioFlags): Map<string, Alike> {
  const signs = new Map(signsOf(course).map((sign) => [sign.id, sign]));
  const places = course.lessons.flatMap(({ id, signs, deleted }) =>
    deleted ? [] : signs.map((sign) => ({ id, sign })),
  );
  const bySign = Map.groupBy(places, ({ sign }) => sign);
  const lessonsOf = (sign: string) => bySign.get(sign)?.map(({ id }) => id) ?? [""];
  const alike = new Map<string, Alike>();
  for (const [one, other] of flags.alike.flatMap((pair): string[][] => [
    [pair[0], pair[1]],
    [pair[1], pair[0]],
  ])) {
    const [sign, found] = [signs.get(other), alike.get(one) ?? { inLesson: [], elsewhere: [] }];
    const together = lessonsOf(one).some((lesson) => lessonsOf(other).includes(lesson));
    if (sign) found[together ? "inLesson" : "elsewhere"].push(sign);
    alike.set(one, found);
  }
  return alike;
}
