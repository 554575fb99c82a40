import { useQuery } from "@tanstack/react-query";
import { useId } from "react";

import { api, inProject, unwrap } from "../api/client";
import { Loaded } from "../components/Loaded";
import type { Outbox } from "./outbox";
import { type Reviewing, UnitReview } from "./UnitReview";

/** A unit out of turn, as it stands now, with any decision on it that could not be saved. */
export function OpenedUnit(props: { id: number; outbox: Outbox; reviewing: Reviewing }) {
  const { id, outbox, reviewing } = props;
  const query = useQuery({
    // Never refreshed: a newer `base` would overwrite a colleague's decision unseen.
    queryKey: ["opened unit", id, useId()],
    staleTime: Infinity,
    gcTime: 0,
    queryFn: async () => {
      const unsaved = await outbox.settled(id);
      const path = inProject(reviewing.project.id, { unit_id: id });
      const call = api.GET("/api/projects/{project_id}/units/{unit_id}/resolution", path);
      return { unit: await unwrap(call), unsaved: unsaved?.body };
    },
  });
  return <Loaded query={query}>{(found) => <UnitReview {...found} {...reviewing} />}</Loaded>;
}
