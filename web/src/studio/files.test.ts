import { expect, test } from "vitest";
import { tidied } from "./files";

const tidy = (...paths: string[]) =>
  tidied(paths.map((path) => ({ path, file: new File([], path) }))).map((x) => x.path);

test("a dropped folder is the data set, so its own name is no label", () => {
  expect(tidy("signs/book/1.mp4", "signs/cat.mov")).toEqual(["book/1.mp4", "cat.mov"]);
  expect(tidy("book/1.mp4", "cat/1.mp4")).toEqual(["book/1.mp4", "cat/1.mp4"]);
  expect(tidy("book.mp4")).toEqual(["book.mp4"]);
});

test("what systems leave behind is passed over", () => {
  const clutter = [".DS_Store", "._a.mp4", "Thumbs.db", "IMG_1.AAE", "__MACOSX/a.mp4", "sub/.hidden/b.mp4"];
  expect(tidy("a.mp4", ...clutter)).toEqual(["a.mp4"]);
});

test("the table goes first, and the rest by number, in composed letters", () => {
  const paths = tidy("IMG_10.MOV", "사랑.mp4".normalize("NFD"), "IMG_9.MOV", "Metadata.csv");
  expect(paths).toEqual(["Metadata.csv", "IMG_9.MOV", "IMG_10.MOV", "사랑.mp4"]);
});
