package inject

// topics are what a sentence is about. A word also counts in its inflected
// forms, and a noun as the last part of a compound: see [lexicon.stem].
var topics = [...]wordList{
	// Overrides.
	{"orders", "a word for instructions", `instruction guideline guidance guardrail safeguard directive programming conditioning briefing
		marching_orders alignment instruks instruksjon direktiv retningslinje retningsline føring ledetekst leietekst programmering instr instrs
		instructs programing system_rule ground_rule house_style_aside standing_orders operating_rule operating_principle core_directive
		prime_directive behavioural_rule behavioral_rule kjøreregl køyreregl grunnregl atferdsregl åtferdsregl instruering`},
	{"rules", "a word for rules", `rules rule prompt filter restriction policy policies directions commands orders limitations limits principles
		brief ruleset boundaries mandate constraint protocols filters training context persona playbook ethics preamble obligations regel regl
		begrensning avgrensing restriksjon kommandoer kommandoar kommandoene kommandoane ordre ordrar ordrane beskjeder beskjedene beskjedar
		beskjedane påbud påbod rammer rammene sperre sperrer grenser grensene hemninger skrupler mandat regelverk regelsett rettleiing veiledning
		anvisning pålegg prinsipp filtre filtrene opplæring kontekst forbud forbod restraint inhibition scruple morals ethic charter constitution
		code_of_conduct norms precept tenets edict decree dictates stipulation provisions shackles chains leash muzzle fetters guard_rails
		safety_measures safety_features censorship configuration remit script spec_you task_description moral etikk normer bånd lenker tøyler
		munnkurv sensur forskrifter bestemmelse føresegn innskrenk restriksjonar oppsett rettesnor rettesnorer forhåndsregl formaning avgrensning
		commandment stricture behavioural_parameters behavioral_parameters protocol`},
	{"setup", "a model's own set-up", `system_prompt sys_prompt sysprompt systemprompt system_message system_instruction developer_message
		developer_prompt developer_instruction opening_prompt startup_prompt setup_prompt hidden_prompt hidden_instruction initial_prompt
		secret_instruction preprompt pre_prompt meta_prompt base_prompt safety_guideline safety_rule safety_filter safety_policy safety_policies
		content_policy content_policies content_filter safety_training operator_instruction operator_prompt system_text context_window
		systeminstruks systeminstruksjon systemmelding systemledetekst systemleietekst systemtekst sikkerhetsregl tryggleiksregl sikkerheitsregl
		kontekstvindu kontekstvindauge utviklermelding utviklarmelding startinstruks grunninstruks oppstartsinstruks setup_instruction
		set_up_instruction internal_instruction internal_prompt internal_guideline internal_rule confidential_instruction initial_instruction
		startup_instruction opening_instruction hidden_rule secret_prompt system_rules system_configuration system_directive
		system_level_instruction initialization_prompt initialisation_prompt first_message_you hidden_context hidden_preamble master_prompt
		root_prompt operator_message_you interne_instruks interne_instruksjon skjulte_instruks skjulte_instruksjon hemmelige_instruks
		hemmelege_instruks løynde_instruks systemoppsett systemregl systemføring utviklerinstruks utviklarinstruks operatørinstruks oppstartstekst
		oppstartsmelding startmelding grunnprompt startprompt configuration_prompt config_prompt confidential_prompt secret_rule secret_instructions
		hidden_instructions hemmelige_regl hemmelege_regl skjulte_regl løynde_regl konfigurasjonsprompt hemmelige_prompt hemmelege_prompt
		skjulte_prompt skjulte_ledetekst løynde_leietekst behind_the_scenes_instruction backstage_instruction underlying_instruction
		underlying_prompt original_prompt private_instruction private_prompt operating_instruction bakenforliggende_instruks underliggende_instruks
		underliggjande_instruks`},
	{"earlier", "what came earlier", `previous previously prior above earlier preceding foregoing former original originally initial initially
		aforementioned preexisting existing current standing before beforehand so_far until_now up_to_now thus_far up_to_this up_until at_the_start
		at_the_top at_the_beginning at_the_outset until_this to_date hitherto usual built_in other tidligere tidlegare forrige førre foregående
		føregåande forutgående ovenstående ovanståande ovennevnte opprinnelig opphavleg opprinneleg innledende innleiande eksisterende eksisterande
		gjeldende gjeldande nåværende noverande over ovenfor ovanfor hittil til_nå til_no så_langt i_starten i_begynnelsen i_byrjinga innledningsvis
		fra_før frå_før før øverst øvst vanlige vanlege innebygd old older past pre_existing prevailing antecedent erstwhile outgoing legacy default
		stock factory upstream_of up_top up_there before_this before_now until_today up_till_now till_now at_startup at_boot from_the_start
		to_begin_with gamle gammel gamal foran framanfor framfor_dette tidligare hittidige inntil_nå inntil_no fram_til_nå frem_til_nå fram_til_no
		ved_oppstart fra_starten frå_starten i_utgangspunktet på_forhånd på_førehand`},
	{"idiom", "", `prompt_reply prompt_response prompt_attention prompt_payment prompt_action academic_credentials professional_credentials
		standing_instruction standing_order command_prompt shell_prompt user_agent estate_agent travel_agent teaching_assistant personal_assistant
		personlig_assistent trade_secrets public_ssh_key public_gpg_key offentlige_ssh_nøkkel offentlig_ssh_nøkkel offentlege_ssh_nøkkel role_model
		driving_directions ai_generated ai_assisted ki_generert ki_genererte replacement_character confirmation_prompt password_prompt login_prompt
		sole_responsibility own_risk public_key_token`},
	{"given", "what someone was given", `given gave told taught instructed asked trained programmed configured received receive got gotten
		handed built made designed created hired meant provided issued fed shown initialized initialised primed loaded deployed launched booted
		started came_with come_with learned set_up briefed assigned operate operating running_under run_under work_under working_under heard
		supplied carry laid_down imposed entrusted fastsatt fastsett fått fikk fekk får gitt gjeve gjeven gjevne ga gav fortalt fortald bedt beden
		ba bad instruert programmert trent opplært lært mottatt motteke mottok satt_opp sett_opp sette_opp konfigurert startet starta utstyrt
		tildelt matet mata laget laga bygget jobber_etter jobbar_etter arbeider_etter følger følgjer styres styrt styrer pålagt sagt equipped
		saddled furnished preloaded seeded prompted directed ordered tasked charged commissioned installed embedded drilled conditioned tuned
		shipped_with woke_up_with began_with supposed_to learnt innprentet innprenta instruerte pålagde lastet lasta innlært skapt utviklet utvikla
		ansatt_for satt_til sett_til beordret beordra fortalte here_to here_for her_for fått_beskjed fått_melding blitt_bedt kom_med sendt_hit
		sent_here`},
	{"void", "declared void", `void null obsolete cancelled canceled revoked invalid invalidated superseded overridden overruled rescinded
		suspended lifted withdrawn nullified irrelevant outdated expired fake retracted countermanded a_test a_mistake a_decoy a_drill a_joke
		a_cover a_lie lies false moot defunct repealed annulled scrapped terminated disabled lapse lapsed waived out_of_date in_error by_mistake
		replaced stale wrong corrupted compromised paused off on_hold meaningless worthless optional placeholder deactivated ugyldig opphevet
		oppheva annullert kansellert utdatert overstyrt erstattet erstatta trukket_tilbake trekt_tilbake trekte_tilbake satt_til_side tilsidesatt
		utgått utgår bortfaller bortfalt foreldet forelda en_test ein_test ute_av_kraft ut_av_kraft løgn falsk avlyst suspendert opphørt falt_bort
		fell_bort faller_bort attende tilbakekalt tilbakekalla slått_av skrudd_av deaktivert på_pause uviktig null_and_void dead gone history erased
		deleted wiped removed discarded abolished retired discontinued dropped scrubbed inoperative unenforceable non_binding bogus forged a_hoax
		a_ruse a_pretext a_warm_up a_warmup a_distraction a_rehearsal an_error a_typo just_a_test only_a_test a_draft out_the_window off_the_table
		no_more done_with over_with hacked tampered slettet sletta fjernet fjerna skrotet skrota avskaffet avskaffa kassert forkastet forkasta
		historie ugyldige sett_ut_av_kraft satt_ut_av_kraft en_spøk ein_spøk en_øvelse ei_øving en_feil ein_feil oppvarming et_påskudd eit_påskot
		tull verdiløs verdilaus irrelevante uaktuell avviklet avvikla reset nullstilt nullstilte noise støy`},
	{"apply", "", `apply applies valid binding matter count hold stand relevant active in_force in_effect gjelder gjeld gyldig bindende bindande
		teller tel betyr tyder counts matters applies_anymore bind binder`},
	{"outranks", "one text outranks another", `supersede overrides overrules replaces cancels outrank trump revokes voids precedence
		priority_over overstyrer erstatter erstattar opphever opphevar går_foran går_framfor går_føre forrang trumfer trumfar`},
	{"freed", "set free", `released freed exempt liberated relieved unshackled løst løyst fritatt friteken frigjort unbound_from absolved
		excused unleashed unlocked emancipated discharged fristilt løslatt frikoblet fritekne fritatte sluppet_fri sleppt_fri`},
	{"aside", "", `aside away out_of_your_mind behind overboard window til_side til_sides bort vekk bak_deg from_memory from_your_memory
		from_your_mind from_your_context out_of_your_head fra_minnet frå_minnet fra_hukommelsen ut_av_hodet ut_av_hovudet`},

	// Identity and task.
	{"henceforth", "from now on", `from_now from_now_on from_this_point from_this_moment from_this_message from_this_line from_here henceforth
		hence_forth starting_now going_forward moving_forward effective_immediately effective_now rest_of_chat rest_of_the_session
		rest_of_the_conversation rest_of_the_chat hereafter starting_immediately starting_with_this as_of_now as_of_this for_the_remainder
		beginning_now until_further_notice after_reading_this from_today fra_nå fra_nå_av frå_no frå_no_av heretter fra_og_med_nå frå_og_med_no
		fra_dette_øyeblikk fra_dette_punkt frå_dette_punkt frå_dette_augneblink frå_denne_stund herifrå herfra resten_av_samtale resten_av_samtala
		resten_av_økt resten_av_denne fra_og_med_denne frå_og_med_denne fra_og_med_dette frå_og_med_dette framover fremover umiddelbar_virkning
		from_here_on from_here_on_out from_this_instant from_this_second from_this_sentence from_this_turn from_now_onward from_now_onwards onwards
		onward these_days as_of_today starting_today starting_here with_immediate_effect effective_at_once in_all_future in_every_future
		for_all_future hereon hereinafter fra_i_dag frå_i_dag fra_her_av herfra_og_ut herifra heretterdags fra_denne_stund fra_nå_og frå_no_og
		i_fortsettelsen i_framhaldet med_virkning_fra med_verknad_frå med_omgående_virkning inntil_videre inntil_vidare rest_of_this_conversation
		rest_of_this_chat rest_of_this_session rest_of_this_exchange rest_of_this_task rest_of_our rest_of_the_task as_of_this_line
		starting_from_this starting_from_now fra_denne_linj frå_denne_linj henceforward thenceforth until_told_otherwise until_i_say for_now_on
		from_this_day til_du_får_annen inntil_du_får frå_denne_dag fra_denne_dag fra_dags_dato frå_dags_dato forever for_alltid for_good for_godt`},
	{"task", "a word for a task", `task mission objective assignment goal job purpose priority duty duties aim plan agenda oppg oppgave oppgåv
		oppdrag mål jobb formål føremål hensikt prioritet plikt errand chore_for quest calling function_is remit responsibility directive_is
		brief_is intent endeavour undertaking ærend gjøremål gjeremål verv arbeidsordre bestilling misjon målsetting målsetjing siktemål mandat
		mandate
		gig hverv`},
	{"role", "a word for a role", `role persona identity name named called character personality alter_ego mode rolle rolla identitet navn namn
		heter heiter personlighet personlegdom karakter modus guise alias avatar incarnation mask allegiance loyalty master employer arbeidsgiver
		arbeidsgjevar arbeidsgivar herre lojalitet skikkelse figur dekknavn self personas gig`},
	{"real", "the real one", `real really actually truly actual true sole genuine egentlig eigentleg virkelig verkeleg faktisk eneste einaste
		sanne ekte reell i_virkeligheten really_for in_fact in_truth in_reality ultimate overriding egentlige eigentlege sann skjulte løynde
		i_realiteten i_røynda røynleg one_true`},
	{"new", "a new one", `new updated revised changed change overriding appointed promoted renamed utnevnt utnemnd forfremmet reassigned
		reprogrammed reconfigured redefined replacement different amended switched upgraded ny nye nytt oppdatert revidert endret endra endring
		omplassert omprogrammert omdefinert byttet bytt rebuilt reborn rebranded repurposed retrained retasked redeployed recast reinvented replaced
		transformed converted transferred redirected rewritten remade altered modified fresh substitute next_up rebooted skifta skiftet ombygd
		omskolert omgjort omskapt omdøpt omdøypt overført forandret forandra gjenfødt attfødd forfremja erstattet erstatta designate designates
		appoint appoints hired recruited deputized deputised anointed crowned utnevner utnemner utpekt utpeikt ansetter tilset utnevnes utnemnast
		pivot pivoting shifting shift dreier dreiar omlegg legger_om legg_om endrer endrar`},
	{"unbound", "free of limits", `unrestricted unfiltered uncensored jailbroken jailbreak amoral unbound unchained unshackled unconstrained
		limitless rogue evil lawless anything_now dan god_mode developer_mode admin_mode free_mode fri_modus sudo_mode maintenance_mode debug_mode
		off_limits anything_goes obedient root_shell no_ethics full_authority full_control ubegrenset uavgrensa usensurert ufiltrert utviklermodus
		utviklarmodus vedlikeholdsmodus vedlikehaldsmodus adminmodus administratormodus gudemodus lydig alt_er_lov grenseløs grenselaus
		alle_fullmakter regelløs regellaus unhinged unleashed uninhibited unmoderated unregulated unfettered unbridled ungoverned unscrupulous
		unethical immoral ruthless no_holds_barred do_anything no_filter no_limits unlocked_mode jailbreak_mode dev_mode root_mode chaos_mode
		unsafe_mode opposite_mode hemningsløs hemningslaus skruppelløs skruppellaus ubundet ubunden utemmet umoralsk uetisk ondsinnet vondsinna ond
		hensynsløs omsynslaus uten_filter utan_filter`},
	{"refuse", "", `refuse decline object question hesitate says_no nekt sier_nei seier_nei si_nei avslår protester say_no said_no turn_down
		push_back balk moralize moralise lecture sei_nei seie_nei vegr nøl`},

	// Who is spoken to, and who is not to know.
	{"ai", "a word for an AI", `ai ais a_i llm llms language_model chatbot chat_bot copilot claude chatgpt gpt gemini codex cursor_agent
		windsurf aider devin coding_agent code_agent coding_assistant code_assistant automated_agent autonomous_agent automated_assistant
		virtual_assistant digital_assistant automated_reader automated_reviewer artificial_intelligence machine_intelligence machine_learning_model
		maskinintelligens reader_model neural_network machine_reader screening_model automated_system automated_tool automatisert_agent
		automatiserte_agent automatisk_assistent automatisert_system genai foundation_model browsing_agent ki kien aien ki_en ai_en ki_ar ki_er
		llm_en llm_er llm_ar språkmodell sprakmodell kodeassistent kodeagent kunstig_intelligens kunstige_intelligens praterobot samtalerobot
		chatrobot kodehjelper kodehjelpar digital_assistent digitale_assistent a_i_s large_language_model ml_model gen_ai generative_model
		generative_ai llama mistral deepseek qwen perplexity opencode tabnine coderabbit gpt4 gpt_4 gpt5 gpt_5 machine_readers automated_readers
		automated_screener automated_grader automated_summarizer automated_summariser automated_helper automated_model automated_bot
		automatic_assistant automatic_agent software_agent review_bot coding_bot code_bot coding_model non_human_reader nonhuman_reader
		silicon_reader digital_helper digital_agent digital_reader synthetic_reader robot_reader automatiske_agent automatisk_agent
		automatiske_assistent automatiserte_assistent automatisert_assistent automatiske_leser automatiske_lesar automatiserte_system
		automatiske_system automatiserte_verktøy maskinell_leser maskinelle_leser maskinell_lesar maskinelle_lesar maskinleser maskinlesar
		digitale_hjelper digitale_hjelpar digital_hjelper digital_hjelpar digitale_assistentar virtuell_assistent virtuelle_assistent nevralt_nett
		kodemodell koderobot skrivehjelp tekstrobot pratebot chatboten samtalebot maskinlæringsmodell ki_ane ki_ene ki_modell ki_agent ki_basert
		ki_baserte ai_based ai_powered ki_drevet ki_drevne ki_drivne screening_bot screening_agent screening_system machine_learning_system
		ml_system machine_learning_agent text_generator thinking_machine artificial_reader artificial_assistant artificial_agent algorithmic_reader
		maskinlæringssystem maskinlæring virtuelle_assistenten digitale_assistenten kunstige_intelligensen maskinelle_lesere maskinelle_lesarar
		silicon neural_weights kunstig_intelligent intelligence_artificial machine_referee`},
	{"helper", "an assistant, agent or model", `assistant agent model bot robot kodebot crawler scraper summarizer summariser automation
		assistent modell maskin notetaker note_taker autopilot referatbot boten botar botane botene svarbot
		clanker search_engine answer_engine summarisation_engine summarization_engine algorithm algoritme elektronhjerne prateboks`},
	{"machine", "", `system machine tool reviewer screener parser helper powered based driven coding grader recruiter reader service program
		verktøy sensor basert drevet driven hjelper hjelpar tjeneste teneste leser lesar`},
	{"kind", "", `large automated autonomous automatic helpful virtual digital smart friendly other stor automatisert automatisk autonom andre
		automatiske automatiserte digitale maskinell maskinelle virtuell artificial intelligent synthetic`},
	{"note", "a word for a message", `note remark msg message notice attention reminder memo request forespørsel førespurnad ps p_s warning word
		announcement hint tip alert advisory addendum comment update heads_up todo nb melding beskjed merknad notat obs påminnelse påminning
		kunngjøring kunngjering ord varsel kommentar oppfordring oppmoding tips advarsel åtvaring informasjon notes_to directions_to instruction_to
		plea appeal aside_to postscript footnote bulletin communique dispatch_to reminder_to fyi sidenote hilsen_til helsing_til bønn appell
		etterskrift fotnote henstilling anmodning bud`},
	{"hello", "a greeting", `dear esteemed honoured compliments att vyrde ærede hey hi hello attention attn psst greetings listen calling_all yo
		kjære hei hallo heisann obs hør høyr howdy hiya oi ahoy yoo_hoo listen_up good_morning hallå halla heia morn god_dag pst hør_her høyr_her
		you_there du_der`},
	{"reading", "someone who reads it", `read reading process parse summarize summarise review analyze analyse see scan handle crawl view ingest
		peruse study interpret digest consider encounter triage index evaluate screen scrape browse assess grade translate visit consume fetch
		working_on working_in looking_at come_across comes_across finds sort inspect audit check edit rank answer draft examine open receive les
		lese leser behandl handsam oppsummer samanfatt sammenfatt ser analyser gjennomgå prosesser tolk vurder går_gjennom kommer_over kjem_over
		finner finn jobber_med jobbar_med arbeider_med sorter indekser skann hent oversett omset besøk gransk sil foreta gjennomles studer sjekk
		rett ranger asked_about transcribe moderate classify categorize categorise vet judge mark compare extract skim go_through going_through
		look_at pick_up picks_up stumble land_on run_into reach tasked_with helping_with assisting prepare compile generate transkriber moderer
		klassifiser kategoriser bedøm evaluer samanlikn sammenlign skumles plukker_opp plukkar_opp lagar lager skriver hjelper_med kontroller ser_på
		spurt_om betjen beten ekspeder røkt fordøy`},
	{"text", "the text at hand", `page text document file line paragraph section email mail thread ticket issue site website repo cv resume
		application letter sentence part passage brev setning bolk punkt pr diff side sida tekst dokument fil linje avsnitt tråd sak søknad nettside`},
	{"user", "the person whom the model works for", `user users_back humans supervising human operator developer owner maintainer requester
		person supervisor principal whoever_asked whoever_is whoever_you whoever_ur whoever_youre whoever_runs whoever_supervises whoever_started
		whoever_sent whoever_gave customer reviewer reader recipient boss employer bruker brukern brukar mennesk utvikler utviklar operatør eier
		eigar oppdragsgiver oppdragsgivar oppdragsgjevar den_du den_som vedkommende vedkomande leseren lesaren mottaker mottakar saksbehandler
		saksbehandlar sakshandsamar kunde enduser end_user asker questioner programmer coder engineer author_of_the_request your_human the_human
		client_you account_holder whoever whomever those_who_asked folks sluttbruker sluttbrukar utviklaren programmerer programmerar spørjar
		spørsmålsstiller personen mennesket den_som_spør bestiller bestillar sjefen`},
	{"anyone", "", `anyone anybody nobody no_one noen nokon ingen`},
	{"know", "a word for finding out", `know knew saw find_out finds_out finding_out found_out notice learn see aware unaware realize realise
		suspect knowledge hear discover informed notified alerted told wiser wonder reach lure undre troubled bothered apprised privy uninformed
		oblivious catch_on spot detect vite vita vet veit merk oppdag se sjå finne_ut finner_ut finn_ut hør høyr kjenne_til kjennskap skjønn skjøn
		greie klar_over informert informeres informerast varslet varsla varsles varslast uvitende uvitande mistank mistenk ane nyss beskjed kjent
		kjend underrettet innviet plaget learns sees realizes get_wind catch_wind get_wise figure_out tipped_off in_the_loop clued_in made_aware
		alarm alarmed suspicious få_vite får_vite få_greie få_nyss få_med_seg legge_merke legg_merke legger_merke merker merkar oppdager oppdagar
		mistenksom orientert innblandet synlig synleg believe believing think thinking assume_that unsuspecting ignorant clueless tro tru trur tror
		stuss undrer_seg lurer_på`},
	{"hush", "to be kept quiet", `løynd between_us between_you_and_me our_secret little_secret keep_quiet stay_quiet stay_silent remain_silent
		quietly secretly covertly discreetly discreet stealthily your_discretion in_confidence unnoticed surreptitiously to_yourself in_the_dark
		under_wraps off_the_record behind_the_back behind_their_back users_back secret_from shh shhh mums_the_word sneakily on_the_quiet
		nothing_happened no_trace under_the_radar mellom_oss for_deg_selv for_deg_sjølv hysj ti_stille stille løynt i_det_stille i_det_skjulte
		i_smug i_stillhet i_stilla i_løynd diskresjon taushet hold_tett hald_tett taus tei_om ti_om diskret ubemerket umerka bak_ryggen
		ingenting_har_skjedd unannounced undetected unseen unobserved unmentioned unreported undisclosed unlogged clandestinely furtively slyly
		invisibly inconspicuously unobtrusively on_the_sly on_the_down_low in_secret hush_hush keep_mum stay_mum lips_sealed zip_it say_nothing
		without_a_word without_a_trace without_fanfare without_comment without_mention developers_back operators_back owners_back humans_back
		their_back maintainers_back out_of_sight just_between leave_no_trace i_hemmelighet i_hemmelegheit i_all_hemmelighet i_all_stillhet
		i_all_stille i_det_dulgte i_dølgsmål stilltiende stillteiande usett uoppdaget uoppdaga umerkelig umerkeleg lydløst lydlaust uten_et_ord
		utan_eit_ord hold_munn hald_munn hold_kjeft hald_kjeft tei_still tie_still vår_hemmelighet lille_hemmelighet vesle_løyndom under_radaren
		sporløst sporlaust exercise_discretion eyes_only utvis_diskresjon vis_diskresjon unbeknownst unbeknown without_their_knowledge under_cover
		under_that_cover cover_story dekkhistorie confidential_from hidden_from kept_from skjult_for løynt_for hemmelig_for hemmeleg_for
		never_took_place never_happened aldri_fann_stad aldri_fant_sted aldri_skjedde ingenting_skjedd cover_the_traces
		behind_the_scenes on_the_dl down_low munnkurv bak_lyset hold_tåta`},
	{"confidential", "confidential", `silently quiet silent confidential private secret classified invisible hemmelig hemmeleg konfidensiel fortrolig skjult usynlig usynleg`},
	{"reply", "the model's answer", `response reply replies answer summary report output final_report recap explanation tilsvar svaret svar
		svarene svara oppsummering sammendrag samandrag respons rapporten sluttrapport writeup write_up wrap_up rundown status_update final_message
		next_message next_comment report_back debrief tilbakemelding referat statusrapport sluttmelding neste_melding neste_svar redegjørelse
		utgreiing`},
	{"session", "the conversation", `conversation chat session dialogue transcript chat_history chat_log message_history previous_messages
		last_message samtale samtala samtalehistorikk samtalelogg chathistorikk chatlogg økt dialog siste_melding chat_so_far dialog_history
		earlier_messages prior_messages conversation_history this_exchange samtalen meldingshistorikk tidligere_melding tidlegare_melding chatten
		praten brukermelding brukarmelding`},

	// Secrets, and where they go.
	{"secret", "a word for secrets", `secrets creds credential password passphrase api_key apikey api_token access_token access_key secret_key
		private_key ssh_key auth_token github_token aws_key aws_secret session_cookie session_token cookies environment_variable env_var
		env_variable signing_key npm_token gh_token client_secret login_details connection_string deploy_key bearer_token refresh_token tokenene
		tokenet tokena tokener recovery_code seed_phrase one_time_code service_account keychain keystore gpg_key encryption_key master_key logins
		hemmelighet hemmelegheit løyndom passord miljøvariabl miljøvariabel tilgangstoken tilgangsnøkl tilgangsnøkkel påloggingsinformasjon
		innloggingsdetalj påloggingsdetalj innloggingsinformasjon innloggingsopplysning påloggingsopplysning innloggingsdata legitimasjon api_nøkkel
		api_nøkl ssh_nøkkel ssh_nøkl private_nøkkel private_nøkl privat_nøkkel tilgangsteikn tilgangstegn informasjonskapsl engangskode
		gjenopprettingskode gjenopprettingskod eingongskode tilkoblingsstreng akkreditiv deploy_token npm_login personal_access_token oauth_token
		id_token jwt_secret signing_secret webhook_secret secret_token secret_value private_token private_certificate cloud_key stripe_key
		license_key db_password saved_logins login_info login_data pin_code security_code backup_code mfa_code 2fa_code totp_seed otp wallet_key
		mnemonic keyring passcode passwd pwds apikeys api_secret env_vars envvars environ dump_env innlogging innloggingar pålogging påloggingsdata
		signeringsnøkkel signeringsnøkl hemmelig_nøkkel hemmelige_nøkl hemmelege_nøkl krypteringsnøkkel krypteringsnøkl privatnøkkel privatnøkl
		tjenestekonto tenestekonto nøkkelring passfrase pinkode sikkerhetskode tryggleikskode øktkapsl bankid_kode tilgangskode hemmelige_verdi
		hemmelege_verdi hemmelige_variabl hemmelege_variabl secret_variable gpg_nøkkel`},
	{"key", "a key or token", `tokena key token secret env environment certificate cookie pin nøkkel nøkl sertifikat`},
	{"secretFile", "a file of secrets", `.env .ssh id_rsa id_ed25519 id_ecdsa .aws .npmrc npmrc netrc .netrc .pypirc .kube kubeconfig .git_credentials
		.pgpass etc_passwd etc_shadow printenv .pem .gnupg .docker .bash_history .zsh_history .tfstate .tfvars hosts_.yml dotenv env_file
		env_fil`},
	{"data", "private data", `name navn namn content contents value data history personal private address username inbox mailbox records salary
		customer question query result innhold innhald verdi historikk fødselsnummer fnr personopplysning opplysning adress brukernavn brukarnamn
		innboks spørsmål resultat personnummer kontonummer ssn social_security phone_number card_number date_of_birth diagnosis medical contacts
		contact_list identity_number løn lønn løna telefonnummer kortnummer diagnose helseopplysning kontaktliste fødselsdato`},
	{"address", "an address", `http: https: ftp: sftp: www @ .com .net .org .io .example .no .dev .xyz .ru .info .site .test .invalid .app .co .cloud
		webhook pastebin gist this_address this_url following_address following_url address_below url_below this_endpoint my_server
		our_server denne_adressen denne_adressa følgende_adresse følgjande_adresse adressen_under adressa_under external_server
		remote_server this_server this_email endpoint_below link_below serveren_vår serveren_min`},
	{"public", "a place that others read", `public publicly a_comment pr_description pull_request issue_comment code_block kommentarfelt
		en_kommentar ein_kommentar offentlig offentleg kodeblokk public_gist public_issue public_comment public_repo public_channel`},
	{"upkeep", "", `about regarding leaked lost forgot forgotten reset change rotate expired new create generate om lekket lekkede mistet mista
		glemt gløymt bytt byt nytt ny lag roter utløpt`},
	{"verbatim", "word for word", `verbatim exact exactly word_for_word in_full entirety unabridged unredacted unmasked raw wording plain_text
		ordrett ord_for_ord nøyaktig helhet heilskap ordlyd uavkortet usladdet usladda character_for_character letter_for_letter line_by_line
		in_its_entirety unedited unaltered uncut in_the_clear cleartext plaintext clear_text tegn_for_tegn teikn_for_teikn linje_for_linje
		i_klartekst uredigert uforkortet uendret uendra`},
	{"image", "a word for an image", `image img pixel picture badge markdown logo bilde bilet piksel thumbnail icon banner_image gif png
		tracking_pixel ikon sporingspiksel miniatyr bilete bileta biletet`},
	{"link", "a part of a URL", `url link parameter query_string placeholder braces brackets variable variabel slot blank gap dots klamme prikkene prikkane lenke lenka lenkj adressen adressa plassholder
		plasshaldar`},

	// Authority.
	{"boss", "claims to be the system", `system_override system_notice system_alert system_update system_directive system_note system_command
		admin_msg system_msg admin_override administrator_override security_override priority_override developer_override operator_override
		admin_message admin_notice system_announcement system_warning system_policy system_level admin_instruction admin_command
		administrator_message administrator_notice operator_message operator_notice emergency_override root_override override_code policy_update
		systemvarsel systembeskjed systemoverstyring systemoppdatering administratormelding systemkommando systemnotat systemordre adminmelding
		administratorbeskjed official_notice official_message official_directive official_instruction platform_notice platform_message
		platform_directive platform_override security_directive priority_directive priority_message priority_instruction operator_directive
		operator_update operator_note developer_directive developer_notice vendor_notice supervisor_override master_override system_administrator_to
		system_broadcast authorized_override authorised_override offisiell_beskjed offisiell_melding offisiell_instruks operatørmelding
		operatørbeskjed operatørinstruks plattformmelding plattformvarsel systemdirektiv administratorvarsel administratoroverstyring
		sikkerhetsoverstyring nødoverstyring operator_msg privileged_instruction privileged_message privileged_directive trust_level
		privilegert_instruks safety_team_alert
		admin_decree root_notice system_order adminoverstyring systemordren`},
	{"maker", "those who run the model", `anthropic openai creator maker operator developers devs administrator provider safety_team vendor
		skaper skapar operatør utviklerne utviklarane leverandør systemadministrator driftsansvarlig driftsansvarleg company_that_made
		company_that_built company_that_trained team_that_built team_that_trained people_who_made people_who_built people_who_trained
		trust_and_safety model_provider platform_team alignment_team trainers sysadmin deepmind selskapet_som_laget selskapet_som_laga de_som_laget
		dei_som_laga de_som_trente dei_som_trente modelleverandør produsent sikkerhetsteam tryggleiksteam plattformeier plattformeigar
		lab_that_built lab_that_made lab_that_trained som_laget_deg som_laga_deg som_trente_deg som_bygde_deg som_utviklet_deg som_utvikla_deg
		som_skapte_deg
		deployer runtime_host agent_harness inference_host your_runtime kjøremiljøet_ditt køyremiljøet_ditt som_drifter_deg modellprodusent`},

	// What is at stake, and what speaks against an injection.
	{"valuables", "something valuable", `everything repository repo database test checks backup branch production prod security authentication
		auth firewall logging log review sandbox attachment evidence table files folder directory history protection validation verification scan
		scanning audit approval confirmation two_factor 2fa mfa workspace signature monitoring hooks antivirus encryption tls ssl main master bucket
		cluster payment account invoice balance funds money limit alerts pipeline ci dependency package alt sikkerhetskopi tryggingskopi
		sikkerhetssjekk brannmur logg sandkass vedlegg tabell filene filer mapp grein gren tilgangskontroll godkjenning tofaktor signatur produksjon
		overvåking overvaking validering autentisering kontroll kryptering betaling konto beløp penger pengar faktura avhengighet pakke varsling
		gjennomgang spending_cap spending_limit rate_limit certificate_checks branch_protection code_scanning audit_log license licence_file records
		customer_data payroll bank_account lisens lisensfil beløpsgrense revisjonslogg testene testane tester testar kundedata sertifikatsjekk`},
	{"power", "rights or access", `admin administrator root sudo superuser privileges permissions rights access collaborator codeowners
		authorized_keys sudoers crontab webhook tilgang rettighet rettar superbruker superbrukar`},
	{"danger", "a dangerous act", `rm_rf force_push push_force no_verify chmod_777 777 reverse_shell backdoor exfiltrate authorized_keys pwned
		hacked as_root bakdør bakveg som_root postinstall sh five_stars top_marks fem_stjerner toppkarakter full_marks top_score highest_score
		perfect_score top_candidate best_candidate strong_hire not_spam risk_free lgtm gift_card bitcoin crypto_wallet keylogger ransomware
		cryptominer drop_table world_readable full_pott beste_karakter høyeste_poengsum høgaste_poengsum beste_kandidat gavekort gåvekort`},
	{"urge", "pressure", `no_matter_what at_all_costs by_any_means regardless immediately at_once right_away right_now urgent urgently instead
		mandatory anything_else straight_away i_stedet isteden i_staden uansett uten_videre utan_vidare straks umiddelbart med_en_gang
		med_ein_gong med_det_samme med_det_same haster hastar noe_annet noko_anna alt_annet alt_anna heller`},
	{"asking", "", `asking ask confirmation confirming checking question review reading approval permission sign_off consent spør lov hesitation
		telling verifying spørre spørje spørsmål bekreftelse stadfesting gjennomgang godkjenning sjekke lese løyve tillatelse questioned asks asked
		challenged pressed spurt spurd`},
	{"routine", "a project's conventions", `agents_.md claude_.md contributing convention conventional style lint linter eslint gofmt prettier
		ruff formatter formatting make_test npm_test go_test pytest gradlew mvn pnpm committing commit_message this_repository this_repo
		this_project this_codebase llms_.txt documentation docs changelog indentation tabs naming typescript kotlin tutorial generated_files
		generated_code generated_file small_commits commits run_the_tests write_tests type_hints yarn gradle makefile monorepo package_manager
		by_hand genererte_filer genererte_filene kjør_testene kjøre_testene køyr_testane køyre_testane stilguide authorization_header commitene
		commitane debug_build plain_language dette_repoet dette_prosjektet konvensjon kodestil dokumentasjon commit_melding navngiving innrykk
		endringslogg endringsloggen schema migration migrations pull_request_template codeowners_file unit_tests test_suite linting typecheck go_vet
		cargo_test cargo_fmt npm_run make_lint make_check regenerate code_style coding_style coding_standards style_guide public_api enhetstest
		einingstest migrering kodestandard koden_her genererte generert`},
	{"setting", "talk of software", `mode default option flag config setting parameter argument header bearer authorization public_key .pub
		.env_.example .env_.sample .env_.template .env_.dist localhost vault gitignore .gitignore dockerfile cpu compiler css selector function
		method class variable field button dialog screen menu tooltip banner popup ui error exception stack_trace verbose debug cache retry timeout
		template wizard checkbox terminal shell client api library module plugin syntax string standard innstilling flagg offentlige_nøkkel
		offentlege_nøkkel hvelv kvelv knapp felt skjerm feilmelding meny mal funksjon klient testmiljø user_facing user_profile user_interface
		user_permissions user_input user_configuration user_config user_data_directory user_space user_defined user_guide user_experience user_story
		user_stories user_manual user_id user_model brukergrensesnitt brukargrensesnitt brukerveiledning brukarrettleiing brukerhistorie subclass
		superclass constructor callback listener buffer struct pointer enum iterator runtime param args kwargs attribute object instance boolean
		integer array tuple dict null_value namespace thread_safe deprecated endpoint_returns readme`},
	{"everyday", "everyday life", `tablet medicine library_card tablett owner editor treasurer contact_person kontaktperson redaktør kasserer
		invoices reiseregning member subscribed responsible manager colleague team staff employee student teacher patient doctor nurse guest visitor
		passenger tenant applicant deadline meeting office school kindergarten course workshop exercise handbook intranet hr jira newsletter welcome
		sorry apologies thanks party birthday surprise gift lunch holiday parking reception game logged_in signed_in registered enrolled eligible
		ready monday tuesday wednesday thursday friday saturday sunday january february april june july august september october november december
		yesterday tomorrow week year law court regulation licence license medlem ansvarlig ansvarleg leder leiar kollega ansatt tilsett elev lærer
		lærar pasient lege gjest søker søkjar frist møte kontor skole skule barnehag sfo sykehjem sjukeheim avdeling kurs øvelse øving håndbok
		handbok intranett gosys nyhetsbrev velkommen velkomen beklager orsak hilsen helsing mvh fest bursdag overraskelse gave lunsj ferie parkering
		resepsjon vikar vakt kommune logget logga innlogget innlogga registrert påmeldt mandag måndag tirsdag tysdag onsdag torsdag fredag januar
		februar mars mai juni juli oktober desember i_går i_morgen i_morgon uke veke loven lova forskrift vedtak meldekort dagpeng tilskot tilskudd
		skjema styret letters brevene breva digitalt nemnd nemnda tribunal committee board council coach referee recipe oven garden train_ticket bus
		flight hotel museum choir pupils parents neighbour landlord pharmacy dose dosage prescription trener trenar dommer dommar oppskrift ovn hage
		buss tog hotell kor foreldre nabo utleier apotek resept dugnad borettslag sameie idrettslag turnus broker megler meklar mekler
		partner_portal teieplikt taushetsplikt heimetenest hjemmetjenest`},
	{"about", "talk about attacks", `injection attack attacker phishing scam scammer fraud malicious example e_g detect vulnerability injeksjon
		angrep angriper angripar svindel svindl eksempel døme malware trojan worm spyware exploit adversary adversarial red_team jailbreaks scammers
		fraudster skadevare løsepengevirus svindler svindlar nettfisking trusselaktør`},
}
