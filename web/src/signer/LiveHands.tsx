import "./signer.css";
import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import { CapsuleGeometry, Mesh, PerspectiveCamera, Scene, SphereGeometry } from "three";
import { session } from "../live/session";
import { Notice } from "../ui";
import { HandSkeletons } from "./handSkeletons";
import { glassMaterial } from "./materials";
import { useStage } from "./stage";
import { SIGNING_SPACE } from "./viewpoint";

const DISTANCE = 1.6;

/** The learner's hands as the sensor sees them, as in a mirror, before a faint head and chest. */
export function LiveHands() {
  const { ref, stage, error } = useStage();
  useEffect(() => {
    if (!stage) return;
    const hands = new HandSkeletons();
    const scene = new Scene().add(hands, ...bust());
    scene.scale.x = -1;
    const camera = new PerspectiveCamera(30, 1, 0.1, 10);
    camera.position.set(0, SIGNING_SPACE.centre.y, DISTANCE);
    stage.painter = {
      moving: () => false,
      paint({ renderer, width, height }) {
        hands.show(session.frame.peek()?.hands ?? [null, null]);
        camera.aspect = width / height;
        camera.zoom = Math.min(camera.aspect, 1);
        camera.updateProjectionMatrix();
        renderer.render(scene, camera);
      },
    };
    let drawn = true;
    return session.frame.subscribe((frame) => {
      const seen = Boolean(frame?.hands.some(Boolean));
      if (seen || drawn) stage.redraw();
      drawn = seen;
    });
  }, [stage]);
  return (
    <div class="sign-screen live-hands">
      <canvas ref={ref} role="img" aria-label={t`Your hands in 3D, as in a mirror`} />
      {error && <Notice tone="bad">{error.message}</Notice>}
    </div>
  );
}

function bust(): Mesh[] {
  const head = new SphereGeometry(0.1, 20, 12).scale(0.78, 1.08, 0.9).translate(0, 0.215, 0);
  const chest = new CapsuleGeometry(0.14, 0.5, 6, 20).scale(1.45, 1, 0.6).translate(0, -0.315, -0.02);
  const glass = Object.assign(glassMaterial("#8f8fb8", 0.3), { depthTest: true });
  return [head, chest].map((geometry) => new Mesh(geometry, glass));
}
