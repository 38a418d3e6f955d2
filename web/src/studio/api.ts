import { api, path } from "../shell/api";
import type {
  CourseChange,
  CourseName,
  LessonChange,
  Recorded,
  Shelf,
  SignChange,
  StudioCourse,
  StudioSign,
  StudioTake,
  TakeChange,
} from "../wire";

export const courseUrl = (course: string) => path`/api/studio/courses/${course}`;
const signUrl = (course: string, sign: string) => courseUrl(course) + path`/signs/${sign}`;
export const takeUrl = (course: string, sign: string, take: string) => signUrl(course, sign) + path`/takes/${take}`;

export const loadShelf = () => api<Shelf>("GET", "/api/studio/courses");
export const loadCourse = (course: string) => api<StudioCourse>("GET", courseUrl(course));

/** Gives the new course's name. */
export async function createCourse(title: string, copyOf?: string): Promise<string> {
  return (await api<CourseName>("POST", "/api/studio/courses", { title, copy_of: copyOf })).name;
}

export const changeCourse = (course: string, change: CourseChange) => api("PATCH", courseUrl(course), change);

export function changeSign(course: string, sign: string, change: SignChange): Promise<void> {
  return api("PATCH", signUrl(course, sign), change);
}

export function changeTake(course: string, sign: string, take: string, change: TakeChange): Promise<void> {
  return api("PATCH", takeUrl(course, sign, take), change);
}

export function changeLesson(course: string, lesson: string, change: LessonChange): Promise<void> {
  return api("PATCH", courseUrl(course) + path`/lessons/${lesson}`, change);
}

/** What the teacher signed, not yet part of a course. */
export interface Recording {
  replay: string;
  /** `start` is what the sensor's clock read when the video began. */
  video?: { content: Blob; start: number };
}

/** Adds a take to the sign of that name, which is made if it is new. `replace` bins the sign's other takes. */
export function keepRecording(course: string, name: string, recording: Recording, replace = false): Promise<Recorded> {
  const { replay, video } = recording;
  const query = new URLSearchParams({ name, replay, video_start: `${video?.start ?? 0}`, replace: `${replace}` });
  return api<Recorded>("POST", `${courseUrl(course)}/recordings?${query}`, video?.content);
}

/** Bins a take, or the whole sign if that was its only one. */
export async function undoRecording(course: string, { sign, take }: Recorded): Promise<void> {
  const found = (await loadCourse(course)).signs.find(({ id }) => id === sign);
  const hasOthers = found && takesOf(found).some(({ id }) => id !== take);
  await (hasOthers ? changeTake(course, sign, take, { deleted: true }) : changeSign(course, sign, { deleted: true }));
}

export const takesOf = (sign: StudioSign): StudioTake[] => sign.takes.filter((take) => !take.deleted);
export const signsOf = (course: StudioCourse) => course.signs.filter((sign) => !sign.deleted && takesOf(sign).length);
