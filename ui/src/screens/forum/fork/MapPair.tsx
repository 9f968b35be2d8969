import { useState } from "react";
import type { PostId, RunView } from "../../../api/generated";
import { Pending } from "../../../components/Placeholder";
import { useText } from "../../../i18n";
import { WHOLE_MAP } from "../network/map/camera";
import { Legend } from "../network/map/Legend";
import { MapView, type CameraState } from "../network/map/MapView";
import { usePost, useSpread } from "../network/queries";
import { seatOf } from "../network/seats";
import { latestRound } from "../turnNumbers";

/** The same post in the original and in the branch, after the same round. The two maps move together. */
export function MapPair({ original, branch, post }: { original: RunView; branch: RunView; post: PostId }) {
  const { network } = useText();
  const camera = useState(WHOLE_MAP);
  const round = Math.min(latestRound(original.summary), latestRound(branch.summary));
  const shared = { post, round, camera };
  return (
    <>
      <Side view={original} {...shared} />
      <Side view={branch} {...shared} />
      <footer>
        <Legend />
        <p className="hint">
          {network.map.round(round)} · {network.caveat}
        </p>
      </footer>
    </>
  );
}

interface SideProps {
  view: RunView;
  post: PostId;
  round: number;
  camera: CameraState;
}

function Side({ view, post, round, camera }: SideProps) {
  const { summary } = view;
  const spread = useSpread(summary, post, round < latestRound(summary) ? round : null);
  const author = seatOf(summary, usePost(view, post)?.by);
  return (
    <div className="pair-side">
      {spread.data && !spread.isError ? (
        <MapView summary={summary} spread={spread.data} author={author} sharedCamera={camera} />
      ) : (
        <Pending query={spread} />
      )}
    </div>
  );
}
