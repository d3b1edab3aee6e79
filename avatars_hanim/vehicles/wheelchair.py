WHEELCHAIR_SITE = "wheelchair_seat"
