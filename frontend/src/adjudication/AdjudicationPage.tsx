import { Page } from "../components/Page";

export default function AdjudicationPage() {
  return <Page title="Adjudication">{null}</Page>;
}
