import django.db.models.deletion
import django.db.models.functions.text
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import annotation_app.models.projects


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="AutoCoding",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("target", models.FloatField(null=True)),
                ("together", models.BooleanField()),
                ("ask_steps", models.BooleanField()),
                ("thresholds", models.JSONField()),
                ("evidence", models.JSONField()),
                ("last_unit", models.BigIntegerField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("applied_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("meta", models.JSONField(default=dict)),
                ("text", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="FrozenModel",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("labels", models.JSONField()),
                ("multiple", models.BooleanField()),
                ("method", models.JSONField()),
                ("seed", models.BigIntegerField()),
                ("last_annotation", models.BigIntegerField()),
                ("last_unit", models.BigIntegerField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("target", models.FloatField(default=0.95)),
                ("together", models.BooleanField(default=False)),
                ("ask_steps", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Iteration",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "strategy",
                    models.CharField(
                        choices=[
                            ("auto", "Auto"),
                            ("uncertainty", "Uncertainty"),
                            ("random", "Random"),
                            ("order", "Order"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "recipe",
                    models.CharField(
                        choices=[("default", "Default"), ("classic", "Classic")], max_length=12
                    ),
                ),
                ("embedded", models.BooleanField()),
                ("found_label", models.BigIntegerField(null=True)),
                ("leading_layer", models.BigIntegerField()),
                ("layer", models.CharField(max_length=12)),
                ("answered_units", models.PositiveIntegerField()),
                ("last_annotation", models.BigIntegerField()),
                ("queued", models.PositiveIntegerField(default=0)),
                ("evaluation", models.JSONField()),
                ("scores", models.JSONField(default=dict)),
                ("spares", models.JSONField(default=list)),
                ("seconds", models.FloatField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Layer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("kind", models.CharField(max_length=12)),
                ("multiple", models.BooleanField(default=False)),
                ("single_since", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Worker",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200, unique=True)),
                (
                    "lane",
                    models.CharField(
                        choices=[("files", "Files"), ("models", "Models")], max_length=12
                    ),
                ),
                ("seen_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                ("username", models.CharField(max_length=150, unique=True)),
                ("is_admin", models.BooleanField(default=False)),
                ("is_active", models.BooleanField(default=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        django.db.models.functions.text.Lower("username"),
                        name="username_in_any_case",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Annotator",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=220)),
                (
                    "role",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("annotator", "Annotator"),
                            ("reviewer", "Reviewer"),
                            ("lead", "Lead"),
                        ],
                        max_length=12,
                    ),
                ),
                ("codes", models.BooleanField(default=False)),
                ("adds_labels", models.BooleanField(default=False)),
                ("guideline_read", models.PositiveIntegerField(default=0)),
                ("cleared", models.BooleanField(default=False)),
                ("practice_after", models.BigIntegerField(null=True)),
                ("lease_until", models.DateTimeField(null=True)),
                ("queue_cursor", models.BigIntegerField(default=0)),
                ("last_seen", models.BigIntegerField(default=0)),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="annotators",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "reading",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation_app.document",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Audit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("cases", models.JSONField()),
                ("population", models.PositiveIntegerField()),
                ("last_unit", models.BigIntegerField()),
                ("only_new", models.BooleanField()),
                ("seed", models.IntegerField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "coding",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="audits",
                        to="annotation_app.autocoding",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="BulkEdit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("answer", models.JSONField()),
                ("units", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("undone_at", models.DateTimeField(null=True)),
                (
                    "annotator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="bulk_edits",
                        to="annotation_app.annotator",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="DocumentSample",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("field", models.TextField(blank=True)),
                ("equal", models.BooleanField(default=False)),
                ("seed", models.IntegerField()),
                ("strata", models.JSONField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "documents",
                    models.ManyToManyField(related_name="samples", to="annotation_app.document"),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FrozenFiles",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("proposals", models.BinaryField()),
                ("weights", models.BinaryField()),
                (
                    "model",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.frozenmodel",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="autocoding",
            name="model",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="annotation_app.frozenmodel",
            ),
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("file_names", models.JSONField()),
                ("options", models.JSONField()),
                ("summary", models.JSONField(null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "uploaded_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="document",
            name="source",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="annotation_app.import",
            ),
        ),
        migrations.AddField(
            model_name="annotator",
            name="source",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="annotation_app.import",
            ),
        ),
        migrations.CreateModel(
            name="Label",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("definition", models.TextField(blank=True)),
                ("examples", models.TextField(blank=True)),
                ("edge_cases", models.TextField(blank=True)),
                ("shortcut", models.CharField(blank=True, max_length=4)),
                ("position", models.PositiveIntegerField(default=0)),
                ("offered", models.JSONField(default=list)),
                ("former_parents", models.JSONField(default=list)),
                ("merged_in", models.PositiveIntegerField(default=0)),
                (
                    "merged_into",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="annotation_app.label",
                    ),
                ),
                (
                    "parent",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="annotation_app.label",
                    ),
                ),
                (
                    "layer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="labels",
                        to="annotation_app.layer",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Guesses",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("arrays", models.BinaryField()),
                (
                    "iteration",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.iteration",
                    ),
                ),
                (
                    "layer",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.layer",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Project",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("description", models.TextField(blank=True)),
                (
                    "goal",
                    models.CharField(
                        choices=[("train_model", "Train Model"), ("code_all", "Code All")],
                        default="train_model",
                        max_length=12,
                    ),
                ),
                (
                    "strategy",
                    models.CharField(
                        choices=[
                            ("auto", "Auto"),
                            ("uncertainty", "Uncertainty"),
                            ("random", "Random"),
                            ("order", "Order"),
                        ],
                        default="auto",
                        max_length=12,
                    ),
                ),
                (
                    "recipe",
                    models.CharField(
                        choices=[("default", "Default"), ("classic", "Classic")],
                        default="default",
                        max_length=12,
                    ),
                ),
                ("encoder", models.CharField(blank=True, max_length=500)),
                (
                    "embeddings",
                    models.CharField(
                        choices=[
                            ("pending", "Pending"),
                            ("ready", "Ready"),
                            ("unavailable", "Unavailable"),
                            ("unsuited", "Unsuited"),
                        ],
                        default="pending",
                        max_length=12,
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[("full", "Full"), ("accept_or_reject", "Accept Or Reject")],
                        default="full",
                        max_length=20,
                    ),
                ),
                (
                    "context",
                    models.CharField(
                        choices=[
                            ("none", "None"),
                            ("neighbours", "Neighbours"),
                            ("paragraph", "Paragraph"),
                            ("document", "Document"),
                        ],
                        default="paragraph",
                        max_length=12,
                    ),
                ),
                ("browsing", models.BooleanField(default=True)),
                ("developing", models.BooleanField(default=True)),
                ("batch_size", models.PositiveIntegerField(default=50)),
                ("overlap", models.PositiveIntegerField(default=1)),
                ("reference_size", models.PositiveIntegerField(default=1000)),
                ("gold_share", models.FloatField(default=0.05)),
                ("pass_mark", models.FloatField(default=0.8)),
                (
                    "teaching",
                    models.CharField(
                        choices=[
                            ("final", "Final"),
                            ("annotator", "Annotator"),
                            ("hybrid", "Hybrid"),
                        ],
                        default="final",
                        max_length=12,
                    ),
                ),
                ("drop_limit", models.FloatField(default=0.05)),
                ("seed", models.IntegerField(default=annotation_app.models.projects.new_seed)),
                ("archived", models.BooleanField(default=False)),
                ("restoring", models.BooleanField(default=False)),
                ("synthetic", models.BooleanField(default=False)),
                ("schema_version", models.PositiveIntegerField(default=1)),
                ("guideline_version", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("started_at", models.DateTimeField(null=True)),
                ("batch_start", models.BigIntegerField(default=0)),
                ("pool_top_key", models.FloatField(default=1)),
                ("last_annotation", models.BigIntegerField(default=0)),
                ("last_resolution", models.BigIntegerField(default=0)),
                ("units_version", models.PositiveIntegerField(default=0)),
                ("answers_version", models.PositiveIntegerField(default=0)),
                (
                    "auto_coding",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation_app.autocoding",
                    ),
                ),
                (
                    "find_label",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation_app.label",
                    ),
                ),
                (
                    "sample",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation_app.documentsample",
                    ),
                ),
                (
                    "teacher",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation_app.annotator",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("by", models.CharField(max_length=150)),
                ("action", models.CharField(max_length=40)),
                ("details", models.JSONField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="log",
                        to="annotation_app.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("setup", "Setup"),
                            ("invitation", "Invitation"),
                            ("reset", "Reset"),
                        ],
                        max_length=12,
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "role",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("annotator", "Annotator"),
                            ("reviewer", "Reviewer"),
                            ("lead", "Lead"),
                        ],
                        max_length=12,
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=100)),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reset_links",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="annotation_app.project",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="layer",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="layers",
                to="annotation_app.project",
            ),
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("import", "Import"),
                            ("iteration", "Iteration"),
                            ("embedding", "Embedding"),
                            ("doubts", "Doubts"),
                            ("comparison", "Comparison"),
                            ("freezing", "Freezing"),
                            ("auto_coding", "Auto Coding"),
                            ("new_units", "New Units"),
                            ("findings", "Findings"),
                            ("restore", "Restore"),
                            ("demo", "Demo"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "lane",
                    models.CharField(
                        choices=[("files", "Files"), ("models", "Models")], max_length=12
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        max_length=12,
                    ),
                ),
                ("progress", models.FloatField(default=0)),
                ("message", models.CharField(blank=True, max_length=200)),
                ("error", models.TextField(blank=True)),
                ("attempts", models.PositiveIntegerField(default=0)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("lease_until", models.DateTimeField(null=True)),
                ("run_after", models.DateTimeField(default=django.utils.timezone.now)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("finished_at", models.DateTimeField(null=True)),
                (
                    "source",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="job",
                        to="annotation_app.import",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="jobs",
                        to="annotation_app.project",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="iteration",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="iterations",
                to="annotation_app.project",
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="imports",
                to="annotation_app.project",
            ),
        ),
        migrations.CreateModel(
            name="Guideline",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("text", models.TextField()),
                ("note", models.CharField(blank=True, max_length=500)),
                ("author", models.CharField(max_length=150)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guidelines",
                        to="annotation_app.project",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="frozenmodel",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="frozen_models",
                to="annotation_app.project",
            ),
        ),
        migrations.AddField(
            model_name="documentsample",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="samples",
                to="annotation_app.project",
            ),
        ),
        migrations.AddField(
            model_name="document",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="annotation_app.project",
            ),
        ),
        migrations.CreateModel(
            name="Case",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("rule", "Rule"),
                            ("settled", "Settled"),
                            ("parked", "Parked"),
                            ("escalated", "Escalated"),
                        ],
                        default="open",
                        max_length=12,
                    ),
                ),
                ("times_parked", models.PositiveIntegerField(default=0)),
                ("rule", models.TextField(blank=True)),
                ("guideline_version", models.PositiveIntegerField(null=True)),
                (
                    "label",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.label",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="cases",
                        to="annotation_app.project",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="autocoding",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="auto_codings",
                to="annotation_app.project",
            ),
        ),
        migrations.AddField(
            model_name="annotator",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="annotators",
                to="annotation_app.project",
            ),
        ),
        migrations.CreateModel(
            name="Analysis",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("import", "Import"),
                            ("iteration", "Iteration"),
                            ("embedding", "Embedding"),
                            ("doubts", "Doubts"),
                            ("comparison", "Comparison"),
                            ("freezing", "Freezing"),
                            ("auto_coding", "Auto Coding"),
                            ("new_units", "New Units"),
                            ("findings", "Findings"),
                            ("restore", "Restore"),
                            ("demo", "Demo"),
                        ],
                        max_length=12,
                    ),
                ),
                ("result", models.JSONField()),
                ("moment", models.JSONField()),
                ("finished_at", models.DateTimeField(auto_now=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="analyses",
                        to="annotation_app.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Reason",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="annotation_app.annotator",
                    ),
                ),
                (
                    "case",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reasons",
                        to="annotation_app.case",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("name", models.CharField(blank=True, max_length=200)),
                ("after_annotation", models.BigIntegerField(default=0)),
                ("overlap", models.PositiveIntegerField(default=1)),
                ("share", models.FloatField(default=0)),
                ("share_overlap", models.PositiveIntegerField(default=3)),
                ("quotas", models.JSONField(null=True)),
                ("absence_days", models.PositiveIntegerField(default=7, null=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="annotation_app.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Meeting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("held_on", models.DateField()),
                ("minutes", models.PositiveIntegerField()),
                ("note", models.CharField(blank=True, max_length=500)),
                ("people", models.ManyToManyField(related_name="+", to="annotation_app.annotator")),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="meetings",
                        to="annotation_app.project",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.round",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="case",
            name="round",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="annotation_app.round",
            ),
        ),
        migrations.CreateModel(
            name="SecondLook",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("reason", models.CharField(max_length=2000)),
                ("answers", models.PositiveIntegerField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "label",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.label",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="second_looks",
                        to="annotation_app.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Stratum",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("size", models.PositiveIntegerField(default=0)),
                ("reserve_key", models.FloatField(default=0)),
                ("drawn_key", models.FloatField(default=0)),
                ("drawn", models.PositiveIntegerField(default=0)),
                ("closed", models.BooleanField(default=False)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="strata",
                        to="annotation_app.project",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="import",
            name="stratum",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.RESTRICT,
                related_name="imports",
                to="annotation_app.stratum",
            ),
        ),
        migrations.CreateModel(
            name="TeacherOverride",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "annotator",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.annotator",
                    ),
                ),
                (
                    "label",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.label",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Unit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.IntegerField()),
                ("end", models.IntegerField()),
                ("key", models.FloatField()),
                (
                    "document",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="units",
                        to="annotation_app.document",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.project",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.import",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Suggestion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("answer", models.JSONField()),
                (
                    "iteration",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.iteration",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.import",
                    ),
                ),
                (
                    "unit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="suggestions",
                        to="annotation_app.unit",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SeenUnit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "annotator",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.annotator",
                    ),
                ),
                (
                    "unit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.unit",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Resolution",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("answer", models.JSONField()),
                ("note", models.TextField(blank=True)),
                ("copied", models.BooleanField(default=False)),
                ("schema_version", models.PositiveIntegerField()),
                ("last_annotation", models.BigIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "reviewer",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="annotation_app.annotator",
                    ),
                ),
                (
                    "unit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="resolutions",
                        to="annotation_app.unit",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="KnownAnswer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "use",
                    models.CharField(
                        choices=[("gold", "Gold"), ("practice", "Practice")], max_length=12
                    ),
                ),
                ("explanation", models.TextField(blank=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="known_answers",
                        to="annotation_app.project",
                    ),
                ),
                (
                    "unit",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.unit",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Escalation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("note", models.TextField(blank=True)),
                ("open", models.BooleanField(default=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="annotation_app.annotator",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="escalations",
                        to="annotation_app.project",
                    ),
                ),
                (
                    "unit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="escalations",
                        to="annotation_app.unit",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Doubt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("given_score", models.FloatField(null=True)),
                ("likely_score", models.FloatField(null=True)),
                ("strength", models.FloatField()),
                ("last_annotation", models.BigIntegerField()),
                (
                    "given",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.label",
                    ),
                ),
                (
                    "likely",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.label",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="doubts",
                        to="annotation_app.project",
                    ),
                ),
                (
                    "unit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.unit",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="case",
            name="unit",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="annotation_app.unit",
            ),
        ),
        migrations.CreateModel(
            name="AutoCode",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("score", models.FloatField(null=True)),
                ("unsure", models.BooleanField()),
                ("settles", models.BooleanField()),
                (
                    "coding",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="codes",
                        to="annotation_app.autocoding",
                    ),
                ),
                (
                    "label",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.label",
                    ),
                ),
                (
                    "unit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.unit",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Assignment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("ordinary", "Ordinary"),
                            ("reference", "Reference"),
                            ("check", "Check"),
                            ("gold", "Gold"),
                            ("practice", "Practice"),
                            ("recheck", "Recheck"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "origin",
                    models.CharField(
                        choices=[
                            ("batch", "Batch"),
                            ("sent", "Sent"),
                            ("model_check", "Model Check"),
                            ("direct", "Direct"),
                            ("import", "Import"),
                        ],
                        default="batch",
                        max_length=12,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("open", "Open"),
                            ("claimed", "Claimed"),
                            ("answered", "Answered"),
                            ("skipped", "Skipped"),
                            ("lapsed", "Lapsed"),
                            ("surplus", "Surplus"),
                            ("withdrawn", "Withdrawn"),
                            ("due", "Due"),
                            ("tested", "Tested"),
                        ],
                        default="open",
                        max_length=12,
                    ),
                ),
                (
                    "annotator",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="assignments",
                        to="annotation_app.annotator",
                    ),
                ),
                (
                    "dealt_to",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="annotation_app.annotator",
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.import",
                    ),
                ),
                (
                    "iteration",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.iteration",
                    ),
                ),
                (
                    "question",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.label",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.project",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="annotation_app.round",
                    ),
                ),
                (
                    "second_look",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="assignments",
                        to="annotation_app.secondlook",
                    ),
                ),
                (
                    "suggestion",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="+",
                        to="annotation_app.suggestion",
                    ),
                ),
                (
                    "unit",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="assignments",
                        to="annotation_app.unit",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="UploadedFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("packed", models.BooleanField(default=False)),
                ("size", models.PositiveIntegerField()),
                ("content", models.BinaryField()),
                (
                    "source",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="files",
                        to="annotation_app.import",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="UploadedPiece",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("content", models.BinaryField()),
                (
                    "file",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pieces",
                        to="annotation_app.uploadedfile",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Annotation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.PositiveIntegerField()),
                ("client_id", models.UUIDField(null=True)),
                ("answer", models.JSONField()),
                ("skipped", models.BooleanField(default=False)),
                ("skip_reason", models.CharField(blank=True, max_length=500)),
                ("flagged", models.BooleanField(default=False)),
                ("comment", models.TextField(blank=True, default="")),
                (
                    "via",
                    models.CharField(
                        choices=[
                            ("queue", "Queue"),
                            ("reading", "Reading"),
                            ("bulk", "Bulk"),
                            ("import", "Import"),
                        ],
                        default="queue",
                        max_length=12,
                    ),
                ),
                ("seconds", models.FloatField(null=True)),
                ("as_suggested", models.BooleanField(null=True)),
                ("schema_version", models.PositiveIntegerField()),
                ("guideline_version", models.PositiveIntegerField()),
                ("blind", models.BooleanField(default=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "assignment",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="annotations",
                        to="annotation_app.assignment",
                    ),
                ),
                (
                    "bulk_edit",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="annotations",
                        to="annotation_app.bulkedit",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("bulk_edit__isnull", False)),
                        fields=["bulk_edit"],
                        name="in_bulk",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("assignment", "revision"), name="annotation_revision"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="project",
            constraint=models.CheckConstraint(
                condition=models.Q(("batch_size__gte", 1), ("overlap__gte", 1)),
                name="batches_have_work",
            ),
        ),
        migrations.AddConstraint(
            model_name="layer",
            constraint=models.UniqueConstraint(fields=("project", "name"), name="layer_name"),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["state", "lane"], name="jobs_by_state"),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "running")),
                fields=("project", "lane"),
                name="one_running_job_per_lane",
            ),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(("source", None), ("state", "waiting")),
                fields=("project", "kind"),
                name="waiting_jobs_collapse",
            ),
        ),
        migrations.AddConstraint(
            model_name="iteration",
            constraint=models.UniqueConstraint(
                fields=("project", "number"), name="iteration_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="guideline",
            constraint=models.UniqueConstraint(
                fields=("project", "version"), name="guideline_version"
            ),
        ),
        migrations.AddConstraint(
            model_name="frozenmodel",
            constraint=models.UniqueConstraint(fields=("project", "number"), name="model_number"),
        ),
        migrations.AddConstraint(
            model_name="document",
            constraint=models.UniqueConstraint(fields=("project", "name"), name="document_name"),
        ),
        migrations.AddConstraint(
            model_name="annotator",
            constraint=models.UniqueConstraint(fields=("project", "name"), name="annotator_name"),
        ),
        migrations.AddConstraint(
            model_name="annotator",
            constraint=models.UniqueConstraint(fields=("project", "user"), name="annotator_login"),
        ),
        migrations.AddConstraint(
            model_name="analysis",
            constraint=models.UniqueConstraint(fields=("project", "kind"), name="one_analysis"),
        ),
        migrations.AddConstraint(
            model_name="reason",
            constraint=models.UniqueConstraint(fields=("case", "author"), name="one_reason_each"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("project", "number"), name="round_number"),
        ),
        migrations.AddIndex(
            model_name="unit",
            index=models.Index(fields=["project", "key"], name="units_by_key"),
        ),
        migrations.AddConstraint(
            model_name="unit",
            constraint=models.UniqueConstraint(
                fields=("document", "start", "end"), name="unit_offsets"
            ),
        ),
        migrations.AddConstraint(
            model_name="unit",
            constraint=models.CheckConstraint(
                condition=models.Q(("end__gt", models.F("start")), ("start__gte", 0)),
                name="unit_has_text",
            ),
        ),
        migrations.AddConstraint(
            model_name="seenunit",
            constraint=models.UniqueConstraint(fields=("annotator", "unit"), name="seen_once"),
        ),
        migrations.AddConstraint(
            model_name="case",
            constraint=models.UniqueConstraint(fields=("unit", "label"), name="one_case_each"),
        ),
        migrations.AddIndex(
            model_name="assignment",
            index=models.Index(
                condition=models.Q(("second_look__isnull", False)),
                fields=["annotator", "id"],
                name="sent_back",
            ),
        ),
        migrations.AddIndex(
            model_name="assignment",
            index=models.Index(fields=["project", "state", "id"], name="queue_order"),
        ),
        migrations.AddIndex(
            model_name="assignment",
            index=models.Index(
                fields=["project", "state", "purpose", "id"], name="queue_by_purpose"
            ),
        ),
        migrations.AddIndex(
            model_name="assignment",
            index=models.Index(fields=["annotator", "state"], name="assignments_of_annotator"),
        ),
        migrations.AddIndex(
            model_name="assignment",
            index=models.Index(fields=["unit", "annotator"], name="assignments_of_unit"),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.UniqueConstraint(
                condition=models.Q(
                    ("source", None),
                    ("state__in", ["claimed", "answered"]),
                    models.Q(("purpose", "check"), _negated=True),
                ),
                fields=("unit", "annotator", "round", "purpose"),
                name="one_seat_each",
            ),
        ),
        migrations.AddConstraint(
            model_name="assignment",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("annotator", None), ("state", "open")),
                    models.Q(
                        models.Q(("state", "open"), _negated=True), ("annotator__isnull", False)
                    ),
                    _connector="OR",
                ),
                name="only_open_seats_are_empty",
            ),
        ),
    ]
