import django.db.models.deletion
import django.utils.timezone
import pubgames.models.club
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Club',
            fields=[
                ('id', models.CharField(default=pubgames.models.club.new_club_id, max_length=8, primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=60)),
                ('currency', models.CharField(max_length=3)),
                ('time_zone', models.CharField(max_length=64)),
                ('paper', models.CharField(choices=[('A4', 'A4'), ('Letter', 'Letter')], default='A4', max_length=6)),
                ('always_odds', models.BooleanField(default=False)),
                ('traditions', models.JSONField(blank=True, default=list)),
                ('plan', models.JSONField(blank=True, default=list)),
                ('version', models.BigIntegerField(default=0)),
                ('created_at', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('made_by', models.CharField(max_length=64, null=True, unique=True)),
                ('exported_at', models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name='Game',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('kind', models.CharField(max_length=12)),
                ('opening_rules', models.JSONField()),
                ('note', models.CharField(blank=True, max_length=120)),
                ('remote', models.BooleanField(default=False)),
                ('played_at', models.DateTimeField()),
                ('void', models.BooleanField(default=False)),
                ('cash', models.BooleanField(default=False)),
                ('over', models.BooleanField(default=False)),
                ('laps', models.PositiveIntegerField(default=0)),
                ('live_pot', models.PositiveBigIntegerField(default=0)),
                ('longest_carry', models.PositiveIntegerField(default=0)),
                ('next_seat_id', models.BigIntegerField(null=True)),
                ('club', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='games', to='pubgames.club')),
            ],
        ),
        migrations.CreateModel(
            name='Player',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=40)),
                ('key', models.TextField(editable=False)),
                ('name_421', models.CharField(blank=True, max_length=40)),
                ('emoji', models.CharField(blank=True, max_length=16)),
                ('drawing', models.JSONField(blank=True, null=True)),
                ('past_wins', models.PositiveIntegerField(default=0)),
                ('how_to_pay', models.CharField(blank=True, max_length=120)),
                ('guest', models.BooleanField(default=False)),
                ('archived', models.BooleanField(default=False)),
                ('club', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='players', to='pubgames.club')),
            ],
        ),
        migrations.CreateModel(
            name='Link',
            fields=[
                ('secret', models.CharField(default=pubgames.models.club.new_secret, max_length=32, primary_key=True, serialize=False)),
                ('role', models.CharField(choices=[('watch', 'Watch'), ('seat', 'Seat'), ('scorer', 'Scorer')], max_length=6)),
                ('club', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='links', to='pubgames.club')),
                ('player', models.OneToOneField(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='link', to='pubgames.player')),
            ],
        ),
        migrations.CreateModel(
            name='Pot',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lap', models.PositiveIntegerField()),
                ('number', models.PositiveIntegerField()),
                ('first_lap', models.PositiveIntegerField()),
                ('amount', models.PositiveBigIntegerField()),
                ('outcome', models.CharField(blank=True, max_length=6)),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='pubgames.game')),
            ],
        ),
        migrations.CreateModel(
            name='Receipt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=64)),
                ('digest', models.CharField(max_length=64)),
                ('result', models.BigIntegerField()),
                ('said', models.TextField()),
                ('club', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='pubgames.club')),
            ],
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('position', models.PositiveSmallIntegerField(null=True)),
                ('sat', models.BooleanField(default=False)),
                ('counts_as', models.CharField(blank=True, max_length=12)),
                ('net', models.BigIntegerField(default=0)),
                ('on_tab', models.BigIntegerField(default=0)),
                ('place', models.PositiveSmallIntegerField(null=True)),
                ('laps', models.PositiveIntegerField(default=0)),
                ('rounds', models.PositiveIntegerField(default=0)),
                ('turns', models.PositiveIntegerField(default=0)),
                ('busts', models.PositiveIntegerField(default=0)),
                ('score_sum', models.PositiveIntegerField(default=0)),
                ('butterflies', models.PositiveIntegerField(default=0)),
                ('pots_won', models.PositiveIntegerField(default=0)),
                ('best_pot', models.PositiveBigIntegerField(default=0)),
                ('condos', models.PositiveIntegerField(default=0)),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='pubgames.game')),
                ('player', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.RESTRICT, related_name='seats', to='pubgames.player')),
            ],
        ),
        migrations.CreateModel(
            name='Round',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lap', models.PositiveIntegerField()),
                ('finished', models.BooleanField()),
                ('pot', models.PositiveBigIntegerField()),
                ('carried', models.PositiveIntegerField()),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='pubgames.game')),
                ('winner', models.ForeignKey(null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name='won', to='pubgames.seat')),
            ],
        ),
        migrations.CreateModel(
            name='Penalty',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lap', models.PositiveIntegerField()),
                ('pot', models.PositiveIntegerField()),
                ('kind', models.CharField(max_length=6)),
                ('amount', models.PositiveBigIntegerField()),
                ('entry', models.PositiveIntegerField()),
                ('reason', models.TextField(blank=True)),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='pubgames.game')),
                ('seat', models.ForeignKey(on_delete=django.db.models.deletion.DO_NOTHING, related_name='%(class)ss', to='pubgames.seat')),
            ],
        ),
        migrations.CreateModel(
            name='Payout',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lap', models.PositiveIntegerField()),
                ('pot', models.PositiveIntegerField()),
                ('kind', models.CharField(max_length=6)),
                ('amount', models.PositiveBigIntegerField()),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='pubgames.game')),
                ('seat', models.ForeignKey(on_delete=django.db.models.deletion.DO_NOTHING, related_name='%(class)ss', to='pubgames.seat')),
            ],
        ),
        migrations.CreateModel(
            name='Ante',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lap', models.PositiveIntegerField()),
                ('pot', models.PositiveIntegerField()),
                ('kind', models.CharField(max_length=6)),
                ('amount', models.PositiveBigIntegerField()),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='pubgames.game')),
                ('seat', models.ForeignKey(on_delete=django.db.models.deletion.DO_NOTHING, related_name='%(class)ss', to='pubgames.seat')),
            ],
        ),
        migrations.CreateModel(
            name='Session',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('started', models.DateTimeField()),
                ('day', models.DateField()),
                ('last_played', models.DateTimeField()),
                ('club', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='sessions', to='pubgames.club')),
            ],
        ),
        migrations.CreateModel(
            name='Payment',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('payment', 'Payment'), ('iou', 'Iou'), ('forgiven', 'Forgiven')], default='payment', max_length=8)),
                ('amount', models.BigIntegerField()),
                ('note', models.CharField(blank=True, max_length=120)),
                ('at', models.DateTimeField(null=True)),
                ('phone', models.CharField(blank=True, max_length=40)),
                ('voided_at', models.DateTimeField(null=True)),
                ('club', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='payments', to='pubgames.club')),
                ('payee', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='received', to='pubgames.player')),
                ('payer', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='paid', to='pubgames.player')),
                ('session', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='payments', to='pubgames.session')),
            ],
        ),
        migrations.AddField(
            model_name='game',
            name='session',
            field=models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='games', to='pubgames.session'),
        ),
        migrations.CreateModel(
            name='Turn',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('lap', models.PositiveIntegerField()),
                ('entry', models.PositiveIntegerField()),
                ('score', models.PositiveSmallIntegerField(null=True)),
                ('dice', models.CharField(blank=True, max_length=6)),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='%(class)ss', to='pubgames.game')),
                ('seat', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='played', to='pubgames.seat')),
            ],
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('action', models.CharField(choices=[('enter', 'Enter'), ('correct', 'Correct'), ('rules', 'Rules'), ('roll_off', 'Roll Off'), ('undo', 'Undo'), ('throw', 'Throw'), ('void', 'Void'), ('restore', 'Restore')], max_length=8)),
                ('data', models.JSONField(null=True)),
                ('target', models.PositiveIntegerField(null=True)),
                ('lap', models.PositiveIntegerField(default=0)),
                ('on_screen', models.BooleanField(default=False)),
                ('at', models.DateTimeField(null=True)),
                ('phone', models.CharField(blank=True, max_length=40)),
                ('game', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='entries', to='pubgames.game')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('game', 'number'), name='one_entry_to_a_number'), models.CheckConstraint(condition=models.Q(models.Q(('action__in', ['correct', 'undo']), ('target__isnull', False), ('target__lt', models.F('number'))), models.Q(models.Q(('action__in', ['correct', 'undo']), _negated=True), ('target', None)), _connector='OR'), name='undo_or_correction_names_an_earlier_entry')],
            },
        ),
        migrations.AddConstraint(
            model_name='player',
            constraint=models.UniqueConstraint(fields=('club', 'key'), name='one_player_to_a_name'),
        ),
        migrations.AddConstraint(
            model_name='player',
            constraint=models.CheckConstraint(condition=models.Q(('key', ''), _negated=True), name='player_has_a_name'),
        ),
        migrations.AddConstraint(
            model_name='link',
            constraint=models.UniqueConstraint(condition=models.Q(('player', None)), fields=('club', 'role'), name='one_link_to_a_role'),
        ),
        migrations.AddConstraint(
            model_name='link',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('player__isnull', False), ('role', 'seat')), models.Q(('player', None), ('role__in', ['watch', 'scorer'])), _connector='OR'), name='only_a_seat_link_has_a_player'),
        ),
        migrations.AddConstraint(
            model_name='pot',
            constraint=models.UniqueConstraint(fields=('game', 'lap'), name='one_pot_at_a_time'),
        ),
        migrations.AddConstraint(
            model_name='pot',
            constraint=models.CheckConstraint(condition=models.Q(('outcome__in', ['', 'win', 'refund', 'split'])), name='pot_outcome'),
        ),
        migrations.AddConstraint(
            model_name='receipt',
            constraint=models.UniqueConstraint(fields=('club', 'key'), name='one_write_to_a_key'),
        ),
        migrations.AddIndex(
            model_name='seat',
            index=models.Index(fields=['player', 'counts_as', 'game', 'on_tab'], name='seats_by_player'),
        ),
        migrations.AddIndex(
            model_name='seat',
            index=models.Index(condition=models.Q(('place', 1)), fields=['player'], name='wins'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.UniqueConstraint(fields=('game', 'player'), name='one_seat_to_a_player'),
        ),
        migrations.AddConstraint(
            model_name='seat',
            constraint=models.CheckConstraint(condition=models.Q(('on_tab', 0), ('on_tab', models.F('net')), _connector='OR'), name='tab_takes_all_or_nothing'),
        ),
        migrations.AddConstraint(
            model_name='round',
            constraint=models.UniqueConstraint(fields=('game', 'lap'), name='one_round_to_a_lap'),
        ),
        migrations.AddConstraint(
            model_name='round',
            constraint=models.CheckConstraint(condition=models.Q(('finished', True), ('winner', None), _connector='OR'), name='only_a_finished_round_is_won'),
        ),
        migrations.AddConstraint(
            model_name='penalty',
            constraint=models.UniqueConstraint(fields=('game', 'lap', 'entry'), name='penalty_once'),
        ),
        migrations.AddConstraint(
            model_name='penalty',
            constraint=models.CheckConstraint(condition=models.Q(models.Q(('amount__gt', 0), ('kind__in', ('bust', 'condo', 'fine'))), ('kind', 'condo'), _connector='OR'), name='only_a_condo_can_be_free'),
        ),
        migrations.AddConstraint(
            model_name='payout',
            constraint=models.UniqueConstraint(fields=('game', 'lap', 'seat'), name='payout_once'),
        ),
        migrations.AddConstraint(
            model_name='payout',
            constraint=models.CheckConstraint(condition=models.Q(('amount__gt', 0), ('kind__in', ('win', 'refund', 'split'))), name='payout_is_paid'),
        ),
        migrations.AddConstraint(
            model_name='ante',
            constraint=models.UniqueConstraint(fields=('game', 'lap', 'seat', 'kind'), name='ante_once'),
        ),
        migrations.AddConstraint(
            model_name='ante',
            constraint=models.CheckConstraint(condition=models.Q(('amount__gt', 0), ('kind__in', ('ante', 'match', 'double'))), name='ante_is_paid'),
        ),
        migrations.AddIndex(
            model_name='session',
            index=models.Index(fields=['club', 'started'], name='sessions_by_date'),
        ),
        migrations.AddIndex(
            model_name='payment',
            index=models.Index(fields=['club', 'payer', 'payee', 'kind', 'amount', 'voided_at'], name='sums_paid'),
        ),
        migrations.AddConstraint(
            model_name='payment',
            constraint=models.CheckConstraint(condition=models.Q(('amount__gt', 0)), name='payment_is_more_than_zero'),
        ),
        migrations.AddConstraint(
            model_name='payment',
            constraint=models.CheckConstraint(condition=models.Q(('payer', models.F('payee')), _negated=True), name='nobody_pays_themselves'),
        ),
        migrations.AddConstraint(
            model_name='payment',
            constraint=models.CheckConstraint(condition=models.Q(('kind__in', ['payment', 'iou', 'forgiven'])), name='payment_kind'),
        ),
        migrations.AddIndex(
            model_name='game',
            index=models.Index(condition=models.Q(('over', False), ('void', False)), fields=['club', 'number'], name='unfinished'),
        ),
        migrations.AddConstraint(
            model_name='game',
            constraint=models.UniqueConstraint(fields=('club', 'number'), name='one_game_to_a_number'),
        ),
        migrations.AddConstraint(
            model_name='game',
            constraint=models.CheckConstraint(condition=models.Q(('kind__in', ['1-4-24', '421', 'tally'])), name='game_is_known'),
        ),
        migrations.AddConstraint(
            model_name='game',
            constraint=models.CheckConstraint(condition=models.Q(('over', False), ('live_pot', 0), _connector='OR'), name='finished_game_has_no_pot'),
        ),
        migrations.AddIndex(
            model_name='turn',
            index=models.Index(fields=['seat', 'score'], name='scores'),
        ),
        migrations.AddConstraint(
            model_name='turn',
            constraint=models.UniqueConstraint(fields=('game', 'lap', 'seat'), name='one_turn_to_a_lap'),
        ),
    ]
