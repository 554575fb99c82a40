import { Page } from "../components/Page";

export default function RoundsPage() {
  return <Page title="Rounds">{null}</Page>;
}
