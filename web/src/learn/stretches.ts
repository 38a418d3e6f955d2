import type { CourseView, LessonStanding, UnitView } from "../wire";

/** Without units, a longer path is folded into stretches of `STRETCH` lessons. */
const LONGEST_OPEN_PATH = 12;
const STRETCH = 6;

/** Lessons that the map folds together. */
export interface Stretch {
  unit: UnitView | null;
  /** The number of its first lesson on the path, from 1. */
  first: number;
  lessons: LessonStanding[];
}

export function stretchesOf(course: Pick<CourseView, "lessons">, path: LessonStanding[]): Stretch[] {
  const units = new Map<string | null, UnitView | null>(course.lessons.map(({ id, unit }) => [id, unit]));
  const longest = path.length > LONGEST_OPEN_PATH ? STRETCH : path.length;
  const stretches: Stretch[] = [];
  for (const [index, lesson] of path.entries()) {
    const unit = units.get(lesson.source) ?? null;
    const last = stretches.at(-1);
    if (last && last.unit?.title === unit?.title && (unit || last.lessons.length < longest)) last.lessons.push(lesson);
    else stretches.push({ unit, first: index + 1, lessons: [lesson] });
  }
  return stretches;
}
