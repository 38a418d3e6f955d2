/** A file that the teacher chose, with its path as a data set folder would have it. */
export interface Chosen {
  path: string;
  file: File;
  /** The one folder that held all that were chosen. It is no part of `path`. */
  folder?: string;
}

/** What systems and phones leave among videos. */
const CLUTTER = /(^|\/)(\.|__MACOSX\/|@eaDir\/|thumbs\.db$|desktop\.ini$)|\.(aae|thm|lrv|xmp)$/i;

const USUAL_TAKES = 3;

const stemOf = (path: string) => path.replace(/\.[^./]*$/, "");

/** Without clutter, and in the order that a person would number them: `book` comes before `book (2)`. */
export function tidied(chosen: Chosen[]): Chosen[] {
  const top = chosen[0]?.path.split("/")[0];
  const folder = chosen.every(({ path }) => path.startsWith(`${top}/`)) ? top : undefined;
  const rank = (path: string) => (path.toLowerCase() === "metadata.csv" ? 0 : 1); // it names the others
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return chosen
    .map(({ path, file }) => ({
      file,
      folder: folder?.normalize(),
      path: (folder ? path.slice(folder.length + 1) : path).normalize(),
    }))
    .filter(({ path }) => !CLUTTER.test(path))
    .sort((a, b) => rank(a.path) - rank(b.path) || compare(stemOf(a.path), stemOf(b.path)));
}

/** `thanks/1.mp4` and `thanks/2.mp4` are takes of one sign. Many bare numbers may also be signs for numbers. */
export function folderIsSign(chosen: Chosen[]): boolean | "unsure" {
  const top = chosen[0]?.folder?.toLowerCase();
  if (!top) return false;
  const stems = chosen.map(({ path }) => stemOf(path).toLowerCase());
  const isTake = (stem: string) => /^[ _.(-]*(take|try|clip|video)?[ _.(-]*\d{0,2}\)?$/.test(stem.replace(top, ""));
  if (!stems.every(isTake)) return false;
  return stems.length > USUAL_TAKES && stems.every((stem) => /^\d+$/.test(stem)) ? "unsure" : true;
}

export function picked(files: FileList | null): Chosen[] {
  return tidied(Array.from(files ?? [], (file) => ({ path: file.webkitRelativePath || file.name, file })));
}

export async function dropped(transfer: DataTransfer): Promise<Chosen[]> {
  const entries = Array.from(transfer.items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  return entries.length ? tidied((await Promise.all(entries.map(filesIn))).flat()) : picked(transfer.files);
}

async function filesIn(entry: FileSystemEntry): Promise<Chosen[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Chosen[] = [];
  for (;;) {
    // A reader gives at most a hundred entries a call.
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return found;
    found.push(...(await Promise.all(batch.map(filesIn))).flat());
  }
}
