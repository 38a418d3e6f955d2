// Turns the client into a published site's: the same screens, with the server's part done in this browser.
import { options, render } from "preact";
import { request, transport } from "../shell/api";
import { fetchFile } from "../shell/files";
import { urlOf } from "../shell/router";
import { keyOf } from "./answers";
import { type Contents, contentsName, packedText, siteUrl } from "./contents";
import { announceVerdicts } from "./embedding";
import { Notices } from "./Notices";
import { keepOffline } from "./offline";
import { Platform, type Standing } from "./scorm";
import { Tutor } from "./tutor";

const FIRST_SIGN_WAIT_MS = 5000;

export async function startSite(): Promise<void> {
  const contents: Contents = JSON.parse(await packedText(contentsName(document)));
  const platform = contents.scorm ? Platform.join() : undefined;
  // A platform moves a package at each upload, and its learners may share a computer.
  const records = platform ? `${contents.scorm} ${platform.learner}` : new URL(siteUrl(".")).pathname;
  const tutor = new Tutor(contents, records);
  transport.fetch = (url, init) => tutor.fetch(url, init);
  redirectElements(contents);
  announceVerdicts();
  tutor.stored.subscribe(async (count) => {
    if (count === 1) navigator.storage?.persist?.();
    if (count > 0) await report(platform);
  });
  const notices = Object.assign(document.createElement("aside"), { className: "site-notices" });
  document.body.prepend(notices);
  render(<Notices tutor={tutor} />, notices);
  document.getElementById("site-waiting")?.remove();
  // A page that was closed just after a result may not have reported it.
  loadTheRest(contents, tutor).then(() => report(platform));
}

async function report(platform?: Platform): Promise<void> {
  // The notices tell of a failure, and the next result brings another report.
  const standing = platform && (await request<Standing>("GET", "/api/standing").catch(() => undefined));
  if (standing && (standing.score > 0 || standing.finished)) platform?.report(standing);
}

/** Links and videos are written as a server's, and here lead within the site. */
function redirectElements({ videos }: Contents): void {
  const files = new Map(Object.entries(videos).map(([path, file]) => [keyOf(path), file]));
  const earlier = options.vnode;
  options.vnode = (node) => {
    const props = node.props as { href?: string; src?: string };
    if (node.type === "a" && props.href?.match(/^[/?]/)) props.href = urlOf(props.href);
    if (node.type === "video" && props.src?.startsWith("/")) props.src = files.get(keyOf(props.src.split("?")[0]));
    earlier?.(node);
  };
}

/** The signer comes first, so that a slow line shows a sign before it is filled with the rest. */
async function loadTheRest(contents: Contents, tutor: Tutor): Promise<void> {
  await Promise.allSettled([fetchFile("signer/signer.glb"), import("../signer/signer")]);
  await Promise.race([tutor.performed, new Promise((resolve) => setTimeout(resolve, FIRST_SIGN_WAIT_MS))]);
  const keep = () => keepOffline(contents).catch(() => addEventListener("online", keep, { once: true }));
  await Promise.allSettled([tutor.warmUp(), keep()]);
}
