import { api, apiUrl } from "../shell/api";
import type {
  CourseChange,
  LessonChange,
  Recorded,
  SignChange,
  StudioCourse,
  StudioSign,
  StudioTake,
  TakeChange,
} from "../wire";

export const loadShelf = () => api("GET /api/studio/courses");
export const loadCourse = (course: string) => api("GET /api/studio/courses/{course}", { path: { course } });

/** Gives the new course's name. */
export async function createCourse(title: string, copyOf?: string): Promise<string> {
  return (await api("POST /api/studio/courses", { body: { title, copy_of: copyOf } })).name;
}

export const changeCourse = (course: string, change: CourseChange) =>
  api("PATCH /api/studio/courses/{course}", { path: { course }, body: change });

export function changeSign(course: string, sign: string, change: SignChange): Promise<void> {
  return api("PATCH /api/studio/courses/{course}/signs/{sign}", { path: { course, sign }, body: change });
}

export function changeTake(course: string, sign: string, take: string, change: TakeChange): Promise<void> {
  return api("PATCH /api/studio/courses/{course}/signs/{sign}/takes/{take}", {
    path: { course, sign, take },
    body: change,
  });
}

export function changeLesson(course: string, lesson: string, change: LessonChange): Promise<void> {
  return api("PATCH /api/studio/courses/{course}/lessons/{lesson}", { path: { course, lesson }, body: change });
}

export const loadUploads = (course: string) => api("GET /api/studio/courses/{course}/uploads", { path: { course } });

/** The address of a recording's performance. */
export const previewUrl = ({ replay }: Recording) =>
  apiUrl("GET /api/studio/replays/{replay}/performance", { path: { replay } });

/** What the teacher signed, not yet part of a course. */
export interface Recording {
  replay: string;
  /** `start` is what the sensor's clock read when the video began. */
  video?: { content: Blob; start: number };
}

/** Adds a take to the sign of that name, which is made if it is new. `replace` bins the sign's other takes. */
export function keepRecording(course: string, name: string, recording: Recording, replace = false): Promise<Recorded> {
  const { replay, video } = recording;
  const query = { name, replay, video_start: video?.start ?? 0, replace };
  return api("POST /api/studio/courses/{course}/recordings", { path: { course }, query, body: video?.content });
}

/** Bins a take, or the whole sign if that was its only one. */
export async function undoRecording(course: string, { sign, take }: Recorded): Promise<void> {
  const found = (await loadCourse(course)).signs.find(({ id }) => id === sign);
  const hasOthers = found && takesOf(found).some(({ id }) => id !== take);
  await (hasOthers ? changeTake(course, sign, take, { deleted: true }) : changeSign(course, sign, { deleted: true }));
}

export const takesOf = (sign: StudioSign): StudioTake[] => sign.takes.filter((take) => !take.deleted);
export const signsOf = (course: StudioCourse) => course.signs.filter((sign) => !sign.deleted && takesOf(sign).length);
