import { Icon } from "../ui";
import type { StudioTake } from "../wire";
import { takeUrl } from "./api";

export function Thumbnail({ course, sign, take }: { course: string; sign: string; take: StudioTake }) {
  return (
    <span class="take-thumbnail">
      {take.has_video ? (
        <img src={`${takeUrl(course, sign, take.id)}/thumbnail?from=${take.start}`} alt="" loading="lazy" />
      ) : (
        <Icon name="hand" />
      )}
    </span>
  );
}
