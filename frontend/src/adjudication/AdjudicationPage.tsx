import "../annotate/annotate.css";
import "../corpus/picker.css";
import "./adjudication.css";
import "./points.css";

import { useState } from "react";
import { useSearch } from "wouter";

import { useSchema } from "../api/queries";
import type { ProjectPageProps } from "../api/types";
import { Loaded } from "../components/Loaded";
import { idIn } from "../comparing/address";
import { Outbox } from "./outbox";
import { TABS } from "./QueueTabs";
import { ReviewDesk } from "./ReviewDesk";

export default function AdjudicationPage({ project, user }: ProjectPageProps) {
  const search = useSearch();
  const [outbox] = useState(() => new Outbox(user, project));
  const view = {
    cause: TABS.find(({ cause }) => cause === new URLSearchParams(search).get("cause"))?.cause,
    label: idIn(search, "label"),
    unit: idIn(search, "unit"),
  };
  return (
    <Loaded query={useSchema(project.id)}>
      {(schema) => <ReviewDesk key={search} {...{ project, user, schema, view, outbox }} />}
    </Loaded>
  );
}
