import { Page } from "../components/Page";

export default function QualityPage() {
  return <Page title="Quality">{null}</Page>;
}
