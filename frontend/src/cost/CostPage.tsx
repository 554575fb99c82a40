import { Page } from "../components/Page";

export default function CostPage() {
  return <Page title="Cost">{null}</Page>;
}
