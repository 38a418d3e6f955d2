import { api } from "../shell/api";
import type { PieceChange, PieceView, UploadView } from "../wire";

/** What names a piece in the API. */
export interface PieceIds {
  course: string;
  upload: string;
  piece: string;
}

export const changePiece = (path: PieceIds, body: PieceChange) =>
  api("PATCH /api/studio/courses/{course}/uploads/{upload}/pieces/{piece}", { path, body });

/** At that time, or else between the signs that were found in it. */
export const splitPiece = (path: PieceIds, at?: number) =>
  api("POST /api/studio/courses/{course}/uploads/{upload}/pieces/{piece}/split", { path, query: { at } });

export const joinPiece = (path: PieceIds) =>
  api("POST /api/studio/courses/{course}/uploads/{upload}/pieces/{piece}/join", { path });

/** A published sign between two pieces keeps them apart. */
export function canJoin({ pieces }: UploadView, piece: PieceView): boolean {
  return pieces[pieces.findIndex(({ id }) => id === piece.id) + 1]?.published === false;
}

export const clock = (seconds: number, digits = 0) =>
  `${Math.floor(seconds / 60)}:${(Math.floor((seconds % 60) * 10 ** digits) / 10 ** digits).toFixed(digits).padStart(digits ? digits + 3 : 2, "0")}`;
