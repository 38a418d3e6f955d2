import { apiUrl } from "../shell/api";
import { Icon } from "../ui";
import type { StudioTake } from "../wire";

export function Thumbnail({ course, sign, take }: { course: string; sign: string; take: StudioTake }) {
  return (
    <span class="take-thumbnail">
      {take.has_video ? (
        <img
          src={`${apiUrl("GET /api/studio/courses/{course}/signs/{sign}/takes/{take}/thumbnail", { path: { course, sign, take: take.id } })}?trim=${take.start},${take.end}`}
          alt=""
          loading="lazy"
        />
      ) : (
        <Icon name="hand" />
      )}
    </span>
  );
}
