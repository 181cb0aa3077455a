import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("pubgames", "0009_seasons_and_tvs"),
    ]

    operations = [
        migrations.CreateModel(
            name="DetailChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("detail", models.CharField(max_length=20)),
                ("before", models.JSONField()),
                ("after", models.JSONField()),
            ],
        ),
        migrations.RemoveIndex(
            model_name="game",
            name="games_by_kind",
        ),
        migrations.RemoveField(
            model_name="club",
            name="writes",
        ),
        migrations.AddField(
            model_name="club",
            name="deleted_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="club",
            name="restored_version",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="entry",
            name="after",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="begun",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="counts_as",
            field=models.CharField(default="", max_length=40),
        ),
        migrations.AddField(
            model_name="link",
            name="changes",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="link",
            name="counted_since",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="self_added",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="receipt",
            name="expires_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AlterField(
            model_name="link",
            name="role",
            field=models.CharField(
                choices=[
                    ("once", "Once"),
                    ("invite", "Invite"),
                    ("watch", "Watch"),
                    ("seat", "Seat"),
                    ("player", "Player"),
                    ("scorer", "Scorer"),
                ],
                max_length=6,
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["club", "counts_as", "void", "begun", "from_paper", "number"],
                name="games_by_kind",
            ),
        ),
        migrations.AddIndex(
            model_name="receipt",
            index=models.Index(
                condition=models.Q(("expires_at__isnull", False)),
                fields=["expires_at"],
                name="expiring",
            ),
        ),
        migrations.AddField(
            model_name="detailchange",
            name="link",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="detail_changes",
                to="pubgames.link",
            ),
        ),
        migrations.AddField(
            model_name="detailchange",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="detail_changes",
                to="pubgames.player",
            ),
        ),
    ]
