import { fetchPacked } from "../shell/files";

/** What `holosign publish` says of a site. Files are named from the site's own folder. */
export interface Contents {
  python: Record<"standard" | "packages" | "holosign" | "home", string>;
  /** The addresses that each file answers, a line for each. */
  answers: Record<string, string[]>;
  /** The file of each video, by its route's path. */
  videos: Record<string, string>;
  /** Of every file, the most needed first. */
  sizes: Record<string, number>;
  /** In a SCORM package: the same for each publication of its course or lesson. */
  scorm: string | null;
}

export const siteUrl = (file: string) => new URL(file, location.href).href;

export const contentsName = (page: Document) =>
  page.querySelector<HTMLMetaElement>("meta[name=holosign-site]")?.content ?? "";

export const packedText = async (file: string) => (await fetchPacked(siteUrl(file))).text();
