import { expect, test } from "vitest";
import { folderIsSign, tidied } from "./files";

const chosen = (paths: string[]) => tidied(paths.map((path) => ({ path, file: new File([], path) })));
const tidy = (...paths: string[]) => chosen(paths).map((x) => x.path);

test("a dropped folder is the data set, so its own name is no label", () => {
  expect(tidy("signs/book/1.mp4", "signs/cat.mov")).toEqual(["book/1.mp4", "cat.mov"]);
  expect(tidy("book/1.mp4", "cat/1.mp4")).toEqual(["book/1.mp4", "cat/1.mp4"]);
  expect(tidy("book.mp4")).toEqual(["book.mp4"]);
});

test.each([
  [true, ["1.mp4", "2.mp4", ".DS_Store"]],
  [true, ["Thanks.mp4", "thanks (2).mp4", "thanks_3.mov", "take 4.mov"]],
  ["unsure", ["1.mp4", "2.mp4", "3.mp4", "4.mp4"]],
  [false, ["A.mp4", "B.mp4"]],
  [false, ["1.mp4", "metadata.csv"]],
  [false, ["IMG_0001.MOV"]],
  [false, ["1/1.mp4", "2/1.mp4"]],
])("whether the folder is one sign is %s for %s", (expected, names) => {
  expect(folderIsSign(chosen(names.map((name) => `thanks/${name}`)))).toBe(expected);
});

test("a file comes before its numbered copies", () => {
  expect(tidy("book (10).mp4", "book (2).mp4", "book.mp4")).toEqual(["book.mp4", "book (2).mp4", "book (10).mp4"]);
});

test("what systems leave behind is passed over", () => {
  const clutter = [".DS_Store", "._a.mp4", "Thumbs.db", "IMG_1.AAE", "__MACOSX/a.mp4", "sub/.hidden/b.mp4"];
  expect(tidy("a.mp4", ...clutter)).toEqual(["a.mp4"]);
});

test("the table goes first, and the rest by number, in composed letters", () => {
  const paths = tidy("IMG_10.MOV", "사랑.mp4".normalize("NFD"), "IMG_9.MOV", "Metadata.csv");
  expect(paths).toEqual(["Metadata.csv", "IMG_9.MOV", "IMG_10.MOV", "사랑.mp4"]);
});
